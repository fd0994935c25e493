import type { CognitiveClaim } from "../../contract/claim.ts";
import type { Finding } from "../../contract/finding.ts";
import { digest } from "../../senses/shared/digest.ts";

/** Names a finding within its target. A moved line keeps the name, and a changed command does not. */
export function fingerprint({ kind, path, at, subject, detail, level }: Finding): string {
  // The level counts, so that a known note which has become an alarm is new.
  return digest(JSON.stringify([kind, path ?? at, subject ?? detail, level]));
}

export function isOnFolder({ sense, capability }: CognitiveClaim): boolean {
  return sense === "repo" || capability === "packages.vet";
}

export function foldersOf(claims: readonly CognitiveClaim[]): string[] {
  return [...new Set(claims.filter(({ capability }) => capability === "repo.scout").map(({ target }) => target))];
}

export function lastName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

/**
 * Gives the function that names what a claim is about alike in several missions. A checkout lies elsewhere on each
 * machine, so a repository goes by as little of its path as tells it from the others: nothing, when it is the only one.
 */
export function targetNamer(...missions: (readonly CognitiveClaim[])[]): (claim: CognitiveClaim) => string {
  const folders = missions.map(foldersOf);
  const alone = folders.every(({ length }) => length <= 1);
  const distinct = folders.every((paths) => new Set(paths.map(lastName)).size === paths.length);
  return (claim) => {
    if (claim.sense === "memory") return claim.capability;
    const place = !isOnFolder(claim) ? claim.target : alone ? "" : distinct ? lastName(claim.target) : claim.target;
    return `${claim.capability} ${place}`;
  };
}
