import type { Fact } from "../fact.ts";
import { resolveIn } from "../paths.ts";
import type { Project } from "./project.ts";
import type { Site } from "./site.ts";

/** The most globs with a wildcard in one workspace. Each is tried on every project's folder. */
const MAX_WILDCARD_GLOBS = 500;

const WILDCARD = /[*?]/;

/** The folders among `folders` that a workspace's globs take in, each citing its glob. */
export function membersOf({ repo, folder: root }: Site, project: Project, folders: ReadonlySet<string>): Fact[] {
  const globs = project.members ?? [];
  if (globs.filter(({ value }) => WILDCARD.test(value)).length > MAX_WILDCARD_GLOBS) {
    repo.missed(project.path, `its list of members has more than ${MAX_WILDCARD_GLOBS} wildcards`);
    return [];
  }
  const members = new Map<string, string>();
  const matching = (glob: string): string[] => {
    const pattern = resolveIn(root, glob);
    if (!WILDCARD.test(pattern)) return folders.has(pattern) ? [pattern] : [];
    const names = pattern.split("/");
    return [...folders].filter((folder) => fits(names, folder.split("/"), "**", fitsName));
  };
  const { taken = [], left = [] } = Object.groupBy(globs, ({ value }) => value.startsWith("!") ? "left" : "taken");
  for (const { value, at } of taken) {
    for (const folder of matching(value)) members.set(folder, members.get(folder) ?? at);
  }
  for (const { value } of left) for (const folder of matching(value.slice(1))) members.delete(folder);
  members.delete(root);
  return Array.from(members, ([value, at]) => ({ value, at }));
}

function fitsName(pattern: string, name: string): boolean {
  return fits(pattern, name, "*", (wanted, letter) => wanted === "?" || wanted === letter);
}

/** Wildcard matching that goes back only to the latest star, where a regular expression could take exponential time. */
function fits(
  pattern: ArrayLike<string>,
  items: ArrayLike<string>,
  star: string,
  same: (wanted: string, item: string) => boolean,
): boolean {
  let [wanted, item] = [0, 0];
  let retry: [number, number] | undefined;
  while (item < items.length) {
    if (pattern[wanted] === star) retry = [++wanted, item];
    else if (wanted < pattern.length && same(pattern[wanted], items[item])) [wanted, item] = [wanted + 1, item + 1];
    else if (retry) [wanted, item] = [retry[0], ++retry[1]];
    else return false;
  }
  while (pattern[wanted] === star) wanted++;
  return wanted === pattern.length;
}
