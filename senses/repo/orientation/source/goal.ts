import type { SourceFile } from "./source_file.ts";

/** Words of a goal that say what to do, or nothing, and so point at no file. */
const EMPTY_WORDS = new Set(
  ("about add all and any are audit before bug can change check code codebase does file files find fix for from get " +
    "how implement improve into its look make need new not open our project repo repository review safe should " +
    "that the this understand update use want what when where which why with work works").split(" "),
);

const MOST_WORDS = 12;
const NAME_WEIGHT = 12;
const FOLDER_WEIGHT = 5;
const TEXT_WEIGHT = 6;

/** Past this many mentions, a file is no more about a word. */
const MOST_MENTIONS = 30;

interface Match {
  score: number;
  words: string[];
}

/** Scores files by the words of a goal: a name counts most, a rare word more, and so does matching several. */
export class Goal {
  readonly #terms: { word: string; stem: RegExp; mentions: Map<string, number> }[];
  #files = 0;

  constructor(goal: string) {
    const words = new Set(goal.toLowerCase().match(/[\p{L}\d]{3,}/gu));
    this.#terms = [...words].filter((word) => !EMPTY_WORDS.has(word)).slice(0, MOST_WORDS).map((word) => ({
      word,
      stem: startOfWord(stemOf(word)),
      mentions: new Map(),
    }));
  }

  add({ path, text }: SourceFile): void {
    this.#files++;
    for (const { stem, mentions } of this.#terms) {
      const times = text.matchAll(stem).take(MOST_MENTIONS).toArray().length;
      if (times > 0) mentions.set(path, times);
    }
  }

  match(path: string): Match {
    const cut = path.lastIndexOf("/") + 1;
    const match: Match = { score: 0, words: [] };
    for (const { word, stem, mentions } of this.#terms) {
      const rarity = 1 - Math.log(1 + mentions.size) / Math.log(2 + 2 * this.#files);
      const inText = Math.log(1 + (mentions.get(path) ?? 0)) / Math.log(1 + MOST_MENTIONS);
      const inFolder = path.slice(0, cut).search(stem) >= 0 ? FOLDER_WEIGHT : 0;
      const inPath = path.slice(cut).search(stem) >= 0 ? NAME_WEIGHT : inFolder;
      if (inPath + inText === 0) continue;
      match.score += (inPath + TEXT_WEIGHT * inText) * (0.5 + rarity);
      match.words.push(word);
    }
    return { ...match, score: match.score * Math.sqrt(match.words.length / Math.max(this.#terms.length, 1)) };
  }
}

/** Enough of a word to find its other forms, as `rout` finds `router` and `routing`. */
function stemOf(word: string): string {
  if (/^auth(entic|ori[sz])/.test(word)) return "auth(?!ors?\\b)";
  return word.replace(/(?<=.{4})(ations?|ing|ers?|ed|ies|es?|s|y)$/, "");
}

/** Finds `reload` in `hotReload` and `hot_reload`, and not in `preload`. */
function startOfWord([first, ...rest]: string): RegExp {
  return new RegExp(`(?:(?<![A-Za-z])${first}|${first.toUpperCase()})(?i:${rest.join("")})`, "g");
}
