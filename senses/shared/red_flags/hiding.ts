import { anyOf } from "./patterns.ts";
import type { Reading } from "./reading.ts";

/** More blanks or empty lines than any alignment needs, and enough to push what follows off a screen. */
const PADDING = /(?:(?<![ \t])[ \t]{150,}|(?<![\r\n])(?:\r?\n){150,})(?=[^\s#*/|\\])/g;
/** Marks that reorder a line, tag characters, fillers that pass for names, and runs that can carry data. */
const INVISIBLE = anyOf(
  /[\u202d\u202e\u3164\uffa0]/u,
  /(?<![\u{1f3f4}\u{e0020}-\u{e007f}])[\u{e0020}-\u{e007e}]/u,
  /[\u200b-\u200d\u2060-\u2064\ufe00-\ufe0f\u{e0100}-\u{e01ef}]{6}/u,
);
/** In a command, even one stands out. Joiners count only between ASCII letters, since emoji and scripts need them. */
const INVISIBLE_IN_COMMAND = /[\u200b\u2060\u202a-\u202e\u2066-\u2069]|\w[\u200c\u200d]\w/;
/** The names that the common JavaScript obfuscators give. */
const OBFUSCATED_NAME = /\b_0x[\da-f]{4,6}\b/g;
const LEAST_OBFUSCATED_NAMES = 10;

/** Notes the ways in which a text keeps a reviewer from seeing what it does. */
export function noteHiding(source: string, reading: Reading, { isCommand }: { isCommand: boolean }): void {
  const note = (kind: "padding" | "invisible" | "obfuscated", start: number): void => {
    const lineEnd = source.indexOf("\n", start);
    reading.at(start, lineEnd < 0 ? source.length : lineEnd);
    reading.note(kind);
  };

  for (const { 0: blanks, index } of source.matchAll(PADDING)) {
    const end = index + blanks.length;
    // Deeply indented data has no call in it.
    if (!isCommand && !/^[^\n]*[(;|&=]/.test(source.slice(end, end + 200))) continue;
    note("padding", end);
    break;
  }
  const invisible = INVISIBLE.exec(source) ?? (isCommand ? INVISIBLE_IN_COMMAND.exec(source) : null);
  if (invisible) note("invisible", source.lastIndexOf("\n", invisible.index) + 1);
  const names = source.matchAll(OBFUSCATED_NAME).take(LEAST_OBFUSCATED_NAMES).toArray();
  if (names.length === LEAST_OBFUSCATED_NAMES) note("obfuscated", names[0].index);
}
