import type { Commit } from "../git/commit.ts";
import type { Losses } from "../git/losses.ts";
import type { Objects } from "../git/objects.ts";
import { changedFiles, subtree } from "../git/trees.ts";

/** How many commits count as recent. */
export const RECENT_COMMITS = 500;
/** How far back to look for that many which touch a subfolder. */
const MOST_COMMITS_COMPARED = 5000;
/** A commit that changes more files is an import or a reformatting, and says nothing of where the work is. */
export const BULK_CHANGE_FILES = 1000;

export interface Tally {
  changes: number;
  lastTime: number;
}

interface Past {
  objects: Objects;
  commits: ReadonlyMap<string, Commit>;
  /** The commits at which a shallow clone ends. They seem to add every file. */
  shallow: ReadonlySet<string>;
  subfolder: string;
}

/** How often the newest commits changed each path, merges left out. Only trees are read, never a file's content. */
export function tallyChanges(past: Past, losses: Losses): Map<string, Tally> {
  const tallies = new Map<string, Tally>();
  const newestFirst = [...past.commits.values()]
    .filter(({ id, parents }) => parents.length < 2 && !past.shallow.has(id))
    .sort((a, b) => b.time - a.time)
    .slice(0, past.subfolder === "" ? RECENT_COMMITS : MOST_COMMITS_COMPARED);
  let counted = 0;
  for (const commit of newestFirst) {
    if (counted === RECENT_COMMITS || losses.stopped) break;
    const paths = losses.attempt(commit.id, () => changedPaths(past, commit)) ?? [];
    if (paths.length > 0) counted++;
    for (const path of paths) {
      const tally = tallies.get(path);
      if (tally) tally.changes++;
      else tallies.set(path, { changes: 1, lastTime: commit.time });
    }
  }
  return tallies;
}

function changedPaths({ objects, commits, subfolder }: Past, { tree, parents }: Commit): string[] {
  const parent = commits.get(parents[0]);
  if (parents.length > 0 && !parent) return [];
  const files = changedFiles(objects, subtree(objects, parent?.tree, subfolder), subtree(objects, tree, subfolder));
  const paths = files.take(BULK_CHANGE_FILES + 1).map(({ path }) => path).toArray();
  return paths.length > BULK_CHANGE_FILES ? [] : paths;
}
