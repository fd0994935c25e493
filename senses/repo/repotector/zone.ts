import { asTexts } from "../../shared/formats/document.ts";
import type { Zone } from "./schema.ts";

/** The zone for a list of globs, or none if the list is empty. */
export function zonesOf(globs: unknown, facts: Omit<Zone, "paths" | "roots">): Zone[] {
  const paths = asTexts(globs);
  return paths.length === 0 ? [] : [{ ...facts, paths, roots: [...new Set(paths.map(rootOf))] }];
}

/** Repotector matches by prefix: a glob covers all beneath the part before its first wildcard. */
function rootOf(glob: string): string {
  const [literal] = glob.split(/[*?]/, 1);
  return literal.split(/[\\/]/).filter((part) => part !== "" && part !== ".").join("/");
}
