import type { Language, Reading } from "../reading.ts";
import { Effects, type Summary } from "./effects.ts";
import { importsOf, requiredModules } from "./imports.ts";
import { Scope } from "./scope.ts";
import { tokensOf } from "./tokens.ts";
import * as is from "./vocabulary.ts";
import { Walker } from "./walker.ts";

/**
 * Reads code in any language with C-like calls, and follows values from where they are fetched, decoded or read to
 * where they are run or sent. It knows brackets, calls, assignments and functions, and steps over the rest.
 */
export function readCode(source: string, reading: Reading, language: Language): string {
  const effects = new Effects(source, reading, language);
  const imports = importsOf(source, language);
  for (const { module } of imports) effects.loads(module);
  if (language !== "ruby" && !is.WORTH_READING.test(source)) {
    for (const module of requiredModules(source)) effects.loads(module);
    return "";
  }
  const tokens = tokensOf(source, language);
  const summaries = new Map<string, Summary>();
  const walk = (): string => {
    const scope = new Scope();
    for (const [local, chain] of imports.flatMap(({ aliases }) => aliases)) scope.declare(local, { text: "", chain });
    return new Walker({ tokens, reading, language, effects, summaries, scope }).all();
  };
  const printed = walk();
  // A function may be called above the place where it is written, so a second walk uses what the first found.
  const isTelling = ({ passesTo, traits, returns }: Summary): boolean =>
    passesTo.size + traits.size + returns.length > 0;
  return summaries.values().some(isTelling) ? walk() : printed;
}
