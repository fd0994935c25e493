import { quote } from "../../contract/untrusted/mod.ts";
import { abridged } from "../../contract/words.ts";

const NAMED = 3;

/** Quotes the first few of a target's names and counts the rest, as in `“a”, “b”, “c” and 9 more`. */
export function someOf(names: readonly string[]): string {
  return abridged([...new Set(names)], NAMED, (name) => quote(name, 100));
}
