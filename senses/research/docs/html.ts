import type { DefaultTreeAdapterTypes as Html } from "parse5";
import { hasHidingAttribute } from "../../../contract/untrusted/mod.ts";
import { parseHtml } from "../../shared/web/parse_html.ts";

const NOT_CONTENT = new Set(["head", "script", "style", "svg", "nav", "footer", "aside", "button", "form", "noscript"]);
const BLOCKS = new Set([
  "p",
  "div",
  "section",
  "article",
  "ul",
  "ol",
  "dl",
  "dt",
  "dd",
  "table",
  "blockquote",
  "summary",
]);

/** The readable part of a page, as Markdown. What the page hides becomes a comment, for cleaning to count and remove. */
export function markdownOf(html: string): string {
  const { document: page, cut } = parseHtml(html);
  if (cut) throw new Error(`The page was not read: ${cut}`);
  return written(mainOf(page) ?? page).replace(/\n\s*\n ?/g, "\n\n").trim();
}

function childrenOf(node: Html.Node): Html.Node[] {
  return "childNodes" in node ? node.childNodes : [];
}

function mainOf(node: Html.Node): Html.Node | undefined {
  if (node.nodeName === "main") return node;
  for (const child of childrenOf(node)) {
    const main = isHidden(child) ? undefined : mainOf(child);
    if (main) return main;
  }
}

function isHidden(node: Html.Node): boolean {
  const attributes = "attrs" in node ? node.attrs : [];
  return hasHidingAttribute(attributes.map(({ name, value }) => ` ${name}="${value.replaceAll('"', "'")}"`).join(""));
}

function textOf(node: Html.Node): string {
  if (node.nodeName === "br") return "\n";
  return "value" in node ? node.value : childrenOf(node).map(shownText).join("");
}

function shownText(node: Html.Node): string {
  return isHidden(node) ? "" : textOf(node);
}

function comment(text: string): string {
  return /\w{3}/.test(text) ? `<!-- ${text.replaceAll("--", "- -").replace(/\s+/g, " ")} -->` : "";
}

function written(node: Html.Node): string {
  const name = node.nodeName;
  if ("value" in node) return node.value.replace(/\s+/g, " ");
  if ("data" in node) return comment(node.data);
  if (NOT_CONTENT.has(name)) return "";
  if (isHidden(node)) return comment(textOf(node));
  if (name === "pre") return `\n\n\`\`\`\n${textOf(node).trimEnd()}\n\`\`\`\n\n`;
  if (name === "code") return `\`${textOf(node)}\``;

  const content = childrenOf(node).map(written).join("");
  if (/^h[1-6]$/.test(name)) return `\n\n${"#".repeat(Number(name[1]))} ${content.replace(/[\s¶§]+/g, " ").trim()}\n\n`;
  if (name === "li") return `\n- ${content.trim()}`;
  if (name === "tr" || name === "br") return `\n${content}`;
  if (name === "td" || name === "th") return `| ${content.trim()} `;
  return BLOCKS.has(name) ? `\n\n${content}\n\n` : content;
}
