import { failedClaim, observedClaim } from "../../contract/make_claim.ts";
import { MissionGraph } from "../../contract/graph.ts";

const CAPABILITIES = { repo: "repo.scout", net: "net.scan", browser: "browser.observe", packages: "packages.vet" };

/** An observation. Each of `said` is `[subject, property, value, at]`. */
export function seen(sense, said = [], { target = sense, findings = [], gaps = [], ...rest } = {}) {
  const assertions = said.map(([subject, property, value, at = `${sense}:1`]) => ({ subject, property, value, at }));
  const look = { sense, capability: CAPABILITIES[sense], target };
  return { ...observedClaim(look, { seen: "Seen", findings, gaps, assertions }), ...rest };
}

export function failed(sense, rest = {}) {
  return { ...failedClaim({ sense, capability: CAPABILITIES[sense], target: sense }, "It broke."), ...rest };
}

export function found(level, rest = {}) {
  return {
    kind: "install-hook",
    level,
    confidence: 0.95,
    detail: "A hook runs.",
    path: "package.json",
    line: 3,
    ...rest,
  };
}

export function graph(claims) {
  const mission = new MissionGraph("m", "audit");
  for (const claim of claims) mission.addClaim(claim);
  return mission;
}
