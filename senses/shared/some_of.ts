import { quote } from "../../contract/untrusted/mod.ts";
import { grouped } from "../../contract/words.ts";

const NAMED = 3;

/** Quotes the first few of a target's names and counts the rest, as in `“a”, “b”, “c” and 9 more`. */
export function someOf(names: readonly string[]): string {
  const distinct = [...new Set(names)];
  const shown = distinct.slice(0, NAMED).map((name) => quote(name, 100)).join(", ");
  return distinct.length > NAMED ? `${shown} and ${grouped(distinct.length - NAMED)} more` : shown;
}
