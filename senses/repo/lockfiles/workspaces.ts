import { posix } from "path";
import type { Lockfile } from "./read_lockfiles.ts";

/** In a workspace whose members each have a lockfile, as Go's do, members are local and its replacements win. */
export function applyWorkspaces(lockfiles: Lockfile[]): void {
  const named = new Map(
    lockfiles.filter(({ graph }) => graph.name).map((file) => [posix.join(file.folder, "./"), file]),
  );
  for (const { folder, graph: { members: folders = [], replacements } } of lockfiles) {
    if (!replacements) continue;
    const members = new Set(folders.flatMap((member) => named.get(posix.join(folder, member, "./"))?.graph ?? []));
    const local = new Set(Array.from(members, ({ name }) => name));
    for (const { packages } of members) {
      for (const [id, { name, aliases, line }] of packages) {
        const required = aliases?.[0] ?? name;
        const replacement = replacements.get(id) ?? replacements.get(required);
        if (local.has(required)) packages.set(id, { name: required, source: "path", line });
        else if (replacement) packages.set(id, { ...replacement, line });
      }
    }
  }
}
