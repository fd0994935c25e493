import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Decodes a file as UTF-8, or as its byte-order mark says, and gives every line a plain `\n` end. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes).replace(/\r\n?/g, "\n");
}

/** Gives the function from an offset in `text` to its line, from 1. The index is built on first use. */
export function lineFinder(text: string): (offset: number) => number {
  let ends: number[] | undefined;
  return (offset) => {
    ends ??= Array.from(text.matchAll(/\n/g), (match) => match.index);
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (ends[middle] < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}
