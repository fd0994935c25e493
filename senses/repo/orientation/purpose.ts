import type { Repo } from "../repo.ts";
import { CitedText, type Fact } from "./fact.ts";
import { resolveIn } from "./paths.ts";

const README = /^readme(\.(md|markdown|rst|txt|adoc|rdoc))?$/i;
const README_FOLDERS = ["", ".github", "docs"];

/** A README says what its project is within this many characters, or not at all. */
const OPENING_LENGTH = 20_000;
const FEWEST_WORDS = 3;

/** What a reader of the rendered page does not see as prose. Line breaks are kept, so lines stay in place. */
const NOT_PROSE = [
  /<!--[^]*?(?:-->|$)/g,
  /^---\n[^]*?\n---\n/g,
  /^(```|~~~)[^]*?(?:^\1|$(?!\n))/gm,
  /<(h\d|style|script|table|details)\b[^]*?(?:<\/\1>|$)/gi,
  /^#.*|^=+ .*|^.+\n[-=~^*#]{3,}[ \t]*$|^[-=~^*#_]{3,}[ \t]*$/gm,
  /^> ?\[!\w+\].*(?:\n>.*)*/gm,
  /^(?:\.\. |:[\w-]+:).*(?:\n+[ \t]+.*)*|^\[[^\]\n]+\]:.*/gm,
];

const IMAGE = /!\[[^[\]]*\](?:\([^()]*\)|\[[^[\]]*\])?/g;
const LINK = /\[([^[\]]*)\](?:\([^()]*\)|\[[^[\]]*\])|<a\b[^<>]*>([^<]*)<\/a>|`([^`<]*)<[^`<>]*>`_+/g;
const LIST_OR_TABLE = /^\s*([-*+] |\d+\. |\|)/;

/** The README that the repository shows first. One that is a link to a file beside it is read from that file. */
export function readReadme(repo: Repo): CitedText | undefined {
  const { entries, byPath, folder } = repo.tree;
  const readmes = entries.filter(({ name, status }) => status !== "ignored" && README.test(name));
  const readme = README_FOLDERS.flatMap((place) => readmes.filter((entry) => entry.folder === place))[0];
  if (!readme) return undefined;
  const linked = readme.kind === "link" ? byPath.get(resolveIn(readme.folder, folder.linkTarget(readme.path))) : readme;
  const { path } = linked && README.test(linked.name) ? linked : readme;
  const text = repo.text(path);
  return text === undefined ? undefined : new CitedText(path, text);
}

/** The first paragraph of a README that is prose, and no heading, badge, list or row of links. */
export function openingOf({ path, text }: CitedText): Fact | undefined {
  const blank = (hidden: string): string => hidden.replace(/[^\n]+/g, "");
  const prose = NOT_PROSE.reduce((rest, pattern) => rest.replace(pattern, blank), text.slice(0, OPENING_LENGTH));
  for (const { value, at } of new CitedText(path, prose).facts(/^[ \t]*\S.*(?:\n[ \t]*\S.*)*/gm)) {
    const unlinked = plain(value, "").match(/\p{L}{2,}/gu) ?? [];
    const isProse = unlinked.length >= FEWEST_WORDS || unlinked.join("").length >= 4 * FEWEST_WORDS;
    if (isProse && !LIST_OR_TABLE.test(value)) return { value: plain(value, "$1$2$3"), at };
  }
}

function plain(markup: string, linkText: string): string {
  return markup.replace(IMAGE, "").replace(LINK, linkText)
    .replace(/<[^<>]*>|^[ \t]*> ?|\*+|`+|\b_+|_+\b|\|\w+\|/gm, "").replaceAll("&nbsp;", " ").replaceAll("&amp;", "&")
    .replace(/\s+/g, " ").trim();
}
