import { quote } from "../../../contract/untrusted/mod.ts";
import { count } from "../../../contract/words.ts";
import { parentOf, upFrom } from "../../shared/paths.ts";
import type { Tree } from "../tree.ts";
import { isSourceCode } from "./classify.ts";

/**
 * Gives the test of whether a path lies in a submodule or another repository inside the target, and so is somebody
 * else's. In a folder that only gathers repositories, they are what it is about.
 */
export function borrowedIn({ nested, files }: Tree): (path: string) => boolean {
  const roots = new Set(nested);
  const isNested = (path: string): boolean => upFrom(parentOf(path)).some((folder) => roots.has(folder));
  return roots.size > 0 && files.some(({ path }) => isSourceCode(path) && !isNested(path)) ? isNested : () => false;
}

export function notesOn({ skipped }: Tree): string[] {
  if (skipped.length === 0) return [];
  const folders = count(skipped.length, "untracked folder");
  return [`${folders} of installed packages or build output, such as ${quote(skipped[0])}.`];
}
