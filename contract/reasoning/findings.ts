import type { CognitiveClaim } from "../claim.ts";
import type { Finding } from "../finding.ts";

export interface Claimed {
  claim: CognitiveClaim;
  finding: Finding;
}

/** A mission's findings. A scan and a page both see a port's certificate and its front page, and that counts once. */
export function claimedFindings(claims: readonly CognitiveClaim[]): Claimed[] {
  const firstSeenBy = new Map<string, CognitiveClaim>();
  return claims.flatMap((claim) => claim.findings.map((finding) => ({ claim, finding })))
    .filter(({ claim, finding: { kind, level, detail, baseline, at = "" } }) => {
      if (claim.sense !== "net" && claim.sense !== "browser") return true;
      const key = JSON.stringify([kind, level, detail, baseline, portOfFrontPage(at) ?? at]);
      if (!firstSeenBy.has(key)) firstSeenBy.set(key, claim);
      return firstSeenBy.get(key) === claim;
    });
}

export function findingsAmong(claims: readonly CognitiveClaim[]): Finding[] {
  return claimedFindings(claims).map(({ finding }) => finding);
}

function portOfFrontPage(at: string): string | undefined {
  const [, secure, host, port] = /^http(s?):\/\/([^/]+?)(:\d+)?\/$/.exec(at) ?? [];
  return host && host + (port ?? (secure ? ":443" : ":80"));
}
