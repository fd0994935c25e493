import { messageOf } from "../../../contract/words.ts";
import { readJavaScript } from "./javascript.ts";
import { Reading } from "./reading.ts";
import { stripTypes } from "./strip_types.ts";

const RELATIVE_IMPORT = /\b(?:from|import)\s*["'](\.[^"'\n]*)["']/g;

/** Reads TypeScript as the JavaScript that is left once its types are blanked out. */
export function readTypeScript(text: string): Reading {
  try {
    return readJavaScript(stripTypes(text, "strip"));
  } catch {
    return readCompiled(text);
  }
}

/** An enum or a namespace is more than a type, so a file with one has to be compiled, which moves its lines. */
function readCompiled(text: string): Reading {
  let reading = new Reading();
  try {
    reading = readJavaScript(stripTypes(text, "transform"));
    reading.keepsLines = false;
  } catch (error) {
    reading.problem = messageOf(error).split("\n")[0];
  }
  // The compiler drops an import whose names are unused, and some runtimes load it all the same.
  for (const [, specifier] of text.matchAll(RELATIVE_IMPORT)) reading.loads.add(specifier);
  return reading;
}
