import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { bisect } from "./bisect.ts";

/** Decodes a file as UTF-8, or as its byte-order mark says, and gives every line a plain `\n` end. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes).replace(/\r\n?/g, "\n");
}

/** Gives the function from an offset in `text` to its line, from 1. The index is built on first use. */
export function lineFinder(text: string): (offset: number) => number {
  let ends: number[] | undefined;
  return (offset) => {
    const known = ends ??= Array.from(text.matchAll(/\n/g), (match) => match.index);
    return bisect(known.length, (index) => known[index] < offset) + 1;
  };
}
