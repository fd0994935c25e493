import { keywordsOf } from "../../shared/keywords.ts";
import type { Section } from "./sections.ts";

const OWN_HEADING_WEIGHT = 3;
const UPPER_HEADING_WEIGHT = 0.5;
/** A section that scores under this share of the best one only mentions the topic in passing. */
const LEAST_SHARE_OF_BEST = 0.35;

/** The sections that fit a topic, best first. A word counts for more when it is rare, and when it is in a heading. */
export function ranked<S extends Section>(sections: readonly S[], topic: string): S[] {
  const terms = [...new Set(stemsOf(keywordsOf(splitNames(topic)).join(" ")))];
  const strengths = sections.map(({ headings, text }) => {
    const body = stemsOf(text);
    const [own, upper] = [stemsOf(headings.at(-1) ?? ""), stemsOf(headings.slice(0, -1).join(" "))];
    return terms.map((term) => {
      const mentions = body.filter((stem) => stem === term).length;
      return 2 * mentions / (mentions + 1) + (own.includes(term) ? OWN_HEADING_WEIGHT : 0) +
        (upper.includes(term) ? UPPER_HEADING_WEIGHT : 0);
    });
  });
  const rarities = terms.map((_, term) =>
    Math.log(1 + sections.length / (1 + strengths.filter((strength) => strength[term] > 0).length))
  );
  const scores = strengths.map((strength) => {
    const covered = strength.filter((value) => value > 0).length / Math.max(1, terms.length);
    return covered * strength.reduce((sum, value, term) => sum + value * rarities[term], 0);
  });
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return sections
    .map((section, index) => ({ section, score: scores[index] }))
    .filter(({ score }) => score > 0 && score >= best * LEAST_SHARE_OF_BEST)
    .sort((a, b) => b.score - a.score)
    .map(({ section }) => section);
}

function splitNames(text: string): string {
  return text.replace(/(?<=[a-z])(?=[A-Z])/g, " ");
}

/** Rough stems, so that "parsing" meets `safeParse`. Each Chinese or Japanese character is a word. */
function stemsOf(text: string): string[] {
  const words = splitNames(text).toLowerCase().match(/[\u3040-\u9fff]|[\p{L}\p{N}]{1,40}/gu) ?? [];
  return words.map((word) =>
    word.replace(/(?<=.{3})(?:ations?|at(?:e[sd]?|ing)|ments?|ings?|ies|e[sd]?|(?<!s)s|y)$/, "").replace(/e$/, "")
  );
}
