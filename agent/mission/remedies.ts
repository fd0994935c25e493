import type { CognitiveClaim } from "../../contract/claim.ts";
import { placeOf, rank } from "../../contract/finding.ts";
import { makeClaim } from "../../contract/make_claim.ts";
import { claimedFindings } from "../../contract/reasoning/findings.ts";

const WITHHELD = "Voyager only looks; a person applies the fix.";

/** One withheld action for each fix of a host's or a page's findings, and of other findings that are medium or worse. */
export function remedies(looks: readonly CognitiveClaim[]): CognitiveClaim[] {
  return [...Map.groupBy(claimedFindings(looks), ({ claim }) => claim)].flatMap(([look, own]) => {
    const { id, sense, target, scope } = look;
    const least = rank(sense === "net" || sense === "browser" ? "low" : "medium");
    const fixable = own.map(({ finding }) => finding).filter(({ level, suggestedFix }) =>
      suggestedFix && rank(level) >= least
    );
    return Array.from(Map.groupBy(fixable, ({ suggestedFix }) => suggestedFix!), ([summary, [first]]) =>
      makeClaim({
        id: `memory.remedy:${id}:${first.kind}`,
        sense: "memory",
        capability: "memory.remedy",
        operation: "act",
        target,
        scope,
        verdict: `Withheld fix for ${first.kind} at ${placeOf(first) ?? target}.`,
        confidence: first.confidence,
        cites: [id],
        unknowns: [`Withheld, not applied: ${summary}`],
        actionResult: { status: "withheld", summary, withheldReason: WITHHELD },
      }));
  });
}
