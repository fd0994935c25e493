import { shellWord } from "../../../contract/words.ts";

/** A list of words as one command for the tracer. Variables stay unquoted, as the tools that read such lists fill them. */
export function commandLine(words: readonly string[]): string {
  return words.map((word) => /^[\w${}:/.@=-]+$/.test(word) ? word : shellWord(word)).join(" ");
}
