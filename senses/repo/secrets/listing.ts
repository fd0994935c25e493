import { type Finding, type Level, worstFirst } from "../../../contract/finding.ts";
import { count } from "../../../contract/words.ts";
import { finding } from "./kinds.ts";

/** The most secrets that are listed one by one, the worst first. The rest are counted. */
const MAX_LISTED = 500;

/** Keeps only the findings that could be listed, so that any number of them takes the same memory. */
export class Listing {
  readonly #kept: Finding[] = [];
  readonly #amounts = new Map<Level, number>();
  #total = 0;

  add(found: Finding): void {
    const earlier = this.#amounts.get(found.level) ?? 0;
    this.#amounts.set(found.level, earlier + 1);
    this.#total++;
    // One more than is listed, since the worst of the rest gives their count its level.
    if (earlier <= MAX_LISTED) this.#kept.push(found);
  }

  findings(): Finding[] {
    const sorted = worstFirst(this.#kept);
    if (this.#total <= MAX_LISTED) return sorted;
    const detail = `${count(this.#total - MAX_LISTED, "more secret")} turned up beyond those listed.`;
    const more = finding("more-secrets", { level: sorted[MAX_LISTED].level, detail, subject: "unlisted" });
    return [...sorted.slice(0, MAX_LISTED), more];
  }
}
