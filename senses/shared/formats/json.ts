import { parse, type ParseError, printParseErrorCode, visit } from "jsonc-parser";
import { lineFinder } from "../text.ts";
import { type Document, MAX_DEPTH, offsetOf, type Place } from "./document.ts";

/** Reads JSON, with the comments and trailing commas that editors' settings allow. */
export function parseJson(text: string): Document {
  const lineAt = lineFinder(text);
  let places: Place | undefined;
  return {
    value: valueOf(text, lineAt),
    line: (...path) => lineAt(offsetOf(places ??= placesOf(text), path)),
  };
}

function valueOf(text: string, lineAt: (offset: number) => number): unknown {
  refuseDeepNesting(text);
  try {
    // Most files are plain JSON, which the built-in parser reads about ten times as fast.
    return JSON.parse(text);
  } catch {
    const errors: ParseError[] = [];
    const value = parse(text, errors, { allowTrailingComma: true });
    if (errors.length === 0) return value;
    throw new SyntaxError(
      `it is not JSON (${printParseErrorCode(errors[0].error)} at line ${lineAt(errors[0].offset)})`,
    );
  }
}

function refuseDeepNesting(text: string): void {
  let depth = 0;
  for (const [token] of text.matchAll(/"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|\/\/.*|\/\*[^]*?(?:\*\/|$)|[[\]{}]/g)) {
    if (token === "]" || token === "}") depth--;
    else if ((token === "[" || token === "{") && ++depth > MAX_DEPTH) {
      throw new RangeError(`it nests deeper than the limit of ${MAX_DEPTH} levels`);
    }
  }
}

function placesOf(text: string): Place {
  const root: Place = { offset: 0, children: new Map() };
  const open: Place[] = [];
  let named: Place | undefined = root;
  const add = (key: string, offset: number): Place => {
    const place = { offset, children: new Map() };
    open.at(-1)!.children.set(key, place);
    return place;
  };
  const next = (offset: number): Place => {
    const place = named ?? add(String(open.at(-1)!.children.size), offset);
    named = undefined;
    return place;
  };
  const begin = (offset: number): void => void open.push(next(offset));
  const end = (): void => void open.pop();
  visit(text, {
    onObjectProperty: (key, offset) => void (named = add(key, offset)),
    onLiteralValue: (_value, offset) => void next(offset),
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectEnd: end,
    onArrayEnd: end,
  }, { allowTrailingComma: true });
  return root;
}
