import { aimedAtAgent, clean, countMarkers, HIDDEN_MARKER } from "../../contract/untrusted/mod.ts";
import { count } from "../../contract/words.ts";
import { latestVersionsIn, recommendationsIn } from "./recommendations.ts";
import type { Passage, Retrieved } from "./schema.ts";

export const PASSAGE_LIMIT = 1800;
const TITLE_LIMIT = 160;
const URL_LIMIT = 400;
/** The ASCII word before the mark of a cut, as far back as a package's name and version can reach. */
const SPLIT_WORD = /[!-~]{1,300}…$/;

export type RawPassage = Pick<Passage, "title" | "url" | "text" | "facts">;

/** Cleans a passage first, so that what it is found to recommend is exactly what a reader would be shown. */
export function passageOf(raw: RawPassage): Passage {
  const title = inWholeWords(raw.title.replace(/\s+/g, " ").trim(), TITLE_LIMIT);
  const url = clean(raw.url, URL_LIMIT);
  const text = inWholeWords(raw.text.trim(), PASSAGE_LIMIT);
  const recommends = recommendationsIn(`${title}\n${url}\n${text}`);
  return { title, url, text, facts: raw.facts, recommends, latest: latestVersionsIn(text, url) };
}

/** Cleans and cuts. The start of a package's name would be taken for another package, so no word is split. */
function inWholeWords(raw: string, limit: number): string {
  const text = clean(raw, limit);
  return text.length === limit ? text.replace(SPLIT_WORD, "…") : text;
}

/** The reply for a list of results. One with no web address cannot be cited, so it is counted as missed. */
export function fromResults(service: string, results: readonly RawPassage[], limit: number): Retrieved {
  const cited = results.flatMap((result) => {
    const url = URL.parse(result.url);
    return url && /^https?:$/.test(url.protocol) ? [{ ...result, url: url.href }] : [];
  });
  const passages = cited.slice(0, limit).map(passageOf);
  const malformed = results.length - cited.length;
  return {
    passages,
    findings: passages.flatMap(({ url }, index) => {
      const { title, facts, text } = cited[index];
      return aimedAtAgent([title, cited[index].url, facts, text].join("\n\n"), "The search result", { at: url });
    }),
    notes: [],
    missed: malformed > 0 ? [`${service} gave ${count(malformed, "malformed result")}, left out here.`] : [],
    markupRemoved: passages.reduce((sum, { text }) => sum + countMarkers(text, HIDDEN_MARKER), 0),
  };
}
