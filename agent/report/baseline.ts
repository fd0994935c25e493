import type { CognitiveClaim } from "../../contract/claim.ts";
import type { Finding } from "../../contract/finding.ts";
import type { MissionGraph } from "../../contract/graph.ts";
import { findingsAmong } from "../../contract/reasoning/findings.ts";
import { verification } from "../mission/closing.ts";
import { fingerprint, targetNamer } from "./fingerprint.ts";
import { type BaselineChange, graphOf, type SavedMission, saveMission } from "./saved_mission.ts";

/** Saves a mission with each finding marked `new` or `known`, and with what the baseline had that is now gone. */
export function compareWithBaseline(mission: MissionGraph, baseline: MissionGraph): SavedMission {
  const [before, now] = [baseline.allClaims(), mission.allClaims()];
  const nameOf = targetNamer(before, now);
  const keyOf = (claim: CognitiveClaim, finding: Finding): string => `${nameOf(claim)} ${fingerprint(finding)}`;
  // Each old finding excuses one new one, so a second copy of a known hook is new.
  const unmatched = Map.groupBy(
    before.flatMap((claim) => claim.findings.map((finding) => ({ claim, finding }))),
    ({ claim, finding }) => keyOf(claim, finding),
  );
  const marked = now.map((claim) => ({
    ...claim,
    findings: claim.findings.map((finding): Finding => ({
      ...finding,
      baseline: unmatched.get(keyOf(claim, finding))?.pop() ? "known" : "new",
    })),
  }));

  const wasRepeated = repeatTest(before, now, nameOf);
  const marks = findingsAmong(marked).map((finding) => finding.baseline);
  const known = marks.filter((mark) => mark === "known").length;
  const gone = [...Map.groupBy([...unmatched.values()].flat(), ({ claim }) => claim)].map(([claim, own]) => ({
    ...claim,
    findings: own.map(({ finding: { baseline: _, ...finding } }) => finding),
    isResolved: wasRepeated(claim),
  }));
  const change: BaselineChange = {
    new: marks.length - known,
    known,
    resolved: findingsAmong(gone.filter(({ isResolved }) => isResolved)),
    unchecked: findingsAmong(gone.filter(({ isResolved }) => !isResolved)),
  };

  const open = marked.filter(({ capability }) => capability !== "memory.verify");
  const compared = graphOf(mission.id, mission.intent, open, mission.allGoals());
  compared.addClaim(verification(compared));
  return { ...saveMission(compared), baseline: change };
}

/** An old look counts as repeated if one of the same extent succeeded, and missed nothing that the old one saw. */
function repeatTest(
  before: readonly CognitiveClaim[],
  now: readonly CognitiveClaim[],
  nameOf: (claim: CognitiveClaim) => string,
): (old: CognitiveClaim) => boolean {
  const byId = new Map(before.map((claim) => [claim.id, claim]));
  const complete = Map.groupBy(now.filter(({ status }) => status === "complete"), nameOf);
  const looked = (old: CognitiveClaim): boolean => {
    const missedThen = new Set(old.unknowns);
    return (complete.get(nameOf(old)) ?? [])
      .some(({ extent, unknowns }) => extent === old.extent && unknowns.every((unknown) => missedThen.has(unknown)));
  };
  const repeated = new Set(before.filter((claim) => claim.sense !== "memory" && looked(claim)));
  // A contradiction is gone only if every look behind it was repeated.
  const settled = before.filter(({ sense, cites = [] }) =>
    sense === "memory" && cites.every((id) => repeated.has(byId.get(id)!))
  );
  const all = new Set([...repeated, ...settled]);
  return (old) => all.has(old);
}
