/**
 * Scripts are read by working out, roughly, the text of each value. Where the text cannot be known but its origin
 * matters, one of these private-use characters stands for it, and so travels through pipes, variables and files.
 */
export const REMOTE = "\u{f8f0}";
export const DECODED = "\u{f8f1}";
export const SECRET = "\u{f8f2}";
/** Stands for whatever a function is called with, while its body is read. */
export const ARGUMENT = "\u{f8f3}";
/** Ends a value whose tail was dropped. Unlike the others, it goes only where the text itself goes. */
export const CUT = "\u{f8f4}";

const MARKS = [REMOTE, DECODED, SECRET, ARGUMENT];

/** The most characters that are kept of a variable. Without a bound, `a=$a$a` would double on each line. */
export const MAX_VALUE_LENGTH = 10_000;

/** What is left of a value that went through a step that we cannot compute. */
export function marksOf(value: string): string {
  return MARKS.filter((mark) => value.includes(mark)).join("");
}

export function bounded(value: string): string {
  return value.length > MAX_VALUE_LENGTH ? value.slice(0, MAX_VALUE_LENGTH) + marksOf(value) + CUT : value;
}

/** Keeps a target's own text from passing for a mark. Offsets stay as they were. */
export function withoutMarks(source: string): string {
  return source.replace(/[\u{f8f0}-\u{f8f4}]/gu, "?");
}

/** The last part of a path, in either kind of slash. */
export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}
