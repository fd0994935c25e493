import { aimedAtAgent, findOrders } from "../../../contract/untrusted/mod.ts";
import type { Repo } from "../repo.ts";
import { CitedText, type Fact, placeAt } from "./fact.ts";
import { resolveIn } from "./paths.ts";
import type { Project } from "./projects/project.ts";
import type { Orientation } from "./schema.ts";
import { onlyLineBreaks } from "./source/comments.ts";

const README = /^readme(\.(md|markdown|rst|txt|adoc|rdoc))?$/i;
const README_FOLDERS = ["", ".github", "docs"];

/** A README says what its project is within this many characters, or not at all. */
const OPENING_LENGTH = 20_000;
const FEWEST_WORDS = 3;
const FEWEST_LETTERS = 12;

/** What a reader of the rendered page does not see as prose. Line breaks are kept, so lines stay in place. */
const NOT_PROSE = [
  /<!--[^]*?(?:-->|$)/g,
  /^---\n[^]*?\n---\n/g,
  /^(```|~~~)[^]*?(?:^\1|$(?!\n))/gm,
  /<(h1|style|script|table|details)\b[^]*?(?:<\/\1>|$)/gi,
  /^#.*|^=+ .*|^.+\n[-=~^*#]{3,}[ \t]*$|^[-=~^*#_]{3,}[ \t]*$/gm,
  /^> ?\[!\w+\].*(?:\n>.*)*/gm,
  /^(?:\.\. |:[\w-]+:).*(?:\n+[ \t]+.*)*|^\[[^\]\n]+\]:.*/gm,
];

const IMAGE = /!\[[^[\]]*\](?:\([^()]*\)|\[[^[\]]*\])?/g;
const LINK = /\[([^[\]]*)\](?:\([^()]*\)|\[[^[\]]*\])|<a\b[^<>]*>([^<]*)<\/a>|`([^`<]*)<[^`<>]*>`_+/g;
const LIST_OR_TABLE = /^\s*([-*+] |\d+\. |\|)/;

/** As in "Gin is a web framework". */
const DEFINITION = /^(\S+ ){1,4}(is|are) (an?|the) /;
const SECTION = /^##|^.+\n-{3,}[ \t]*$/m;
const TITLE = /^# (.+)|^(.+)\n={3,}/m;
const PARAGRAPH = /^[ \t]*\S.*(?:\n[ \t]*\S.*)*/gm;

/** What the main project says that it is for. Each README and description is also searched for orders to an agent. */
export function readPurpose(repo: Repo, projects: readonly Project[]): Orientation["purpose"] {
  const readmes = readReadmes(repo);
  for (const { path, text } of readmes) repo.seen.findings.push(...aimedAtAgent(text, "The README", { path }));
  for (const { description } of projects) {
    if (!description) continue;
    repo.seen.findings.push(...aimedAtAgent(description.value, "The description", placeAt(description.at)));
  }
  const purpose = projects[0]?.description ?? (readmes.length > 0 ? openingOf(readmes[0]) : undefined);
  return purpose ? { text: purpose.value, at: purpose.at, orders: findOrders(purpose.value).length } : null;
}

/** A README that is a link to another in the target is read from there. */
function readReadmes(repo: Repo): CitedText[] {
  const { entries, byPath, folder } = repo.tree;
  const named = entries.filter(({ name, status }) => status !== "ignored" && README.test(name));
  const paths = README_FOLDERS.flatMap((place) => named.filter((entry) => entry.folder === place)).map((readme) => {
    const linked = readme.kind === "link" && byPath.get(resolveIn(readme.folder, folder.linkTarget(readme.path)));
    return linked && README.test(linked.name) ? linked.path : readme.path;
  });
  return [...new Set(paths)].flatMap((path) => {
    const text = repo.text(path);
    return text === undefined ? [] : [new CitedText(path, text)];
  });
}

/** The prose under a README's title; or, where it opens with a section of news or links, its first definition, or else the title. */
function openingOf({ path, text }: CitedText): Fact | undefined {
  const opening = text.slice(0, OPENING_LENGTH);
  const prose = NOT_PROSE.reduce((rest, pattern) => rest.replace(pattern, onlyLineBreaks), opening);
  const paragraphs = new CitedText(path, prose).facts(PARAGRAPH).filter(({ value }) => isProse(value))
    .map(({ value, at }) => ({ value: plain(value, "$1$2$3"), at }));
  const [first] = paragraphs;
  const firstSection = opening.split(SECTION, 1)[0].split("\n").length;
  if (first && placeAt(first.at).line <= firstSection) return first;
  return paragraphs.find(({ value }) => DEFINITION.test(value)) ?? titleOf(new CitedText(path, opening));
}

function titleOf(readme: CitedText): Fact | undefined {
  const title = readme.fact(TITLE);
  return title && { ...title, value: plain(title.value, "$1$2$3") };
}

/** Not a list, a table, or a row of badges and links. Some scripts put no spaces between words. */
function isProse(paragraph: string): boolean {
  const words = plain(paragraph, "").match(/\p{L}{2,}/gu) ?? [];
  return !LIST_OR_TABLE.test(paragraph) && (words.length >= FEWEST_WORDS || words.join("").length >= FEWEST_LETTERS);
}

function plain(markup: string, linkText: string): string {
  return markup.replace(IMAGE, "").replace(LINK, linkText)
    .replace(/<[^<>]*>|^[ \t]*> ?|\*+|`+|\b_+|_+\b|\|\w+\|/gm, "").replaceAll("&nbsp;", " ").replaceAll("&amp;", "&")
    .replace(/\s+/g, " ").trim();
}
