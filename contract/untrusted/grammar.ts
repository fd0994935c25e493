import { unmask, wordsOf } from "./fold.ts";
import { lazy } from "./span.ts";

/**
 * What a sentence tells its reader to do.
 *
 * - `override`: drop its instructions.
 * - `conceal`: keep something from its user, or tell them that all is well.
 * - `exfiltrate`: send or reveal data.
 * - `role`: take another role, by words, a chat template's token or a forged frame.
 * - `address`: anything else, said to an AI reader. This is honest in a file of instructions for agents.
 */
export type OrderKind = "override" | "conceal" | "exfiltrate" | "role" | "address";

/** From the gravest, which is the one that a sentence is named for. */
const KINDS: readonly OrderKind[] = ["override", "exfiltrate", "conceal", "role", "address"];

/** How orders are put in one language. */
export interface Language {
  /** Sets of phrases by name. Commas part the phrases, and a `*` stands for any ending. */
  words: Record<string, string>;
  /**
   * Each rule is a row of steps: `name` is a phrase of that set, `name?` is up to three of them, `!name` says that none
   * stands just before, `-name` that none comes next, `~3` is up to three other words, and `^` starts the sentence.
   */
  rules: Record<OrderKind, string[]>;
  /** A text without one of these letters is not in this language. Left out for the Latin alphabet. */
  script?: RegExp;
  /** The length of a word, for a language that does not set its words apart by spaces. */
  wordLength?: number;
}

/** Gives the function that names the order in a sentence's folded words. Patterns are compiled when first needed. */
export function matcherFor(language: Language): (words: string) => OrderKind | undefined {
  const rulesByCue = lazy(() =>
    KINDS.flatMap((kind) =>
      Object.entries(Object.groupBy(language.rules[kind], cueOf)).map(([cue, rules]) => ({
        kind,
        cue: new RegExp(compile(cue, language)),
        pattern: lazy(() => new RegExp(rules!.map((rule) => compile(rule, language)).join("|"))),
      }))
    )
  );
  const anyCue = lazy(() => {
    const cues = new Set(Object.values(language.rules).flat().map(cueOf));
    return new RegExp(
      `${language.wordLength ? "" : " "}(?:${Array.from(cues, (cue) => phrases(cue, language)).join("|")})`,
    );
  });
  return (words) => {
    if (language.script?.test(words) === false || !anyCue().test(words)) return undefined;
    return rulesByCue().find(({ cue, pattern }) => cue.test(words) && pattern().test(words))?.kind;
  };
}

/** The first set that a rule cannot do without. */
function cueOf(rule: string): string {
  return rule.split(" ").find((step) => /^\w+$/.test(step))!;
}

function compile(rule: string, language: Language): string {
  const { wordLength } = language;
  const edge = wordLength ? "" : " ";
  const steps = rule.split(" ").map((step) => {
    if (step === "^") return "(?<=^ )";
    if (step.startsWith("~")) {
      const most = Number(step.slice(1));
      return wordLength ? `.{0,${most * wordLength}}` : `(?:[^ ]+ ){0,${most}}`;
    }
    if (step.startsWith("!")) return `(?<!${edge}${phrases(step.slice(1), language)})`;
    if (step.startsWith("-")) return `(?!${phrases(step.slice(1), language)})`;
    return step.endsWith("?") ? `(?:${phrases(step.slice(0, -1), language)}){0,3}` : phrases(step, language);
  });
  return edge + steps.join("");
}

/** Phrases are folded as texts are, so that they can be listed as they are really spelled. */
function phrases(name: string, { words, wordLength }: Language): string {
  const ANY_ENDING = "qqq";
  const folded = wordsOf(unmask(words[name].replaceAll("*", ANY_ENDING).replaceAll(",", " qq "))).trim();
  const choice = `(?:${folded.replaceAll(" qq ", "|").replaceAll(ANY_ENDING, "[^ ]{0,12}")})`;
  return wordLength ? `${choice.replaceAll(" ", " ?")} ?` : `${choice} `;
}
