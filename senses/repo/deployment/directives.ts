import { MAX_DEPTH } from "../../shared/formats/document.ts";
import { lineFinder } from "../../shared/text.ts";

/** A statement of an nginx config or a Caddyfile, with the block that follows it. */
export interface Directive {
  words: string[];
  line: number;
  block: Directive[];
}

const QUOTED = /"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?/.source;

/** nginx ends a statement with a semicolon. Caddy ends it with the line, and its braces stand apart from any word. */
const TOKENS = {
  nginx: new RegExp(String.raw`#.*|${QUOTED}|[{};]|(?:\$\{\w+\}|[^\s{};])+`, "g"),
  caddy: new RegExp(String.raw`#.*|"(?:[^"\\]|\\.)*"?|\x60[^\x60]*\x60?|\n|\S+`, "g"),
};
const END = { nginx: ";", caddy: "\n" };

export function parseDirectives(text: string, syntax: keyof typeof TOKENS): Directive[] {
  const lineAt = lineFinder(text);
  const open: Directive[][] = [[]];
  let current: Directive | undefined;
  for (const { 0: token, index } of text.matchAll(TOKENS[syntax])) {
    if (token.startsWith("#")) continue;
    if (token === "{" && open.push(current?.block ?? []) > MAX_DEPTH) {
      throw new RangeError(`it nests deeper than the limit of ${MAX_DEPTH} levels`);
    }
    if (token === "}" && open.length > 1) open.pop();
    if (token === "{" || token === "}" || token === END[syntax]) {
      current = undefined;
      continue;
    }
    if (!current) open.at(-1)!.push(current = { words: [], line: lineAt(index), block: [] });
    current.words.push(/^["'`]/.test(token) ? token.slice(1, -1).replace(/\\(["'])/g, "$1") : token);
  }
  return open[0];
}

export function named(directives: readonly Directive[], name: string): Directive[] {
  return directives.filter(({ words }) => words[0] === name);
}
