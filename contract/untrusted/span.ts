/** A stretch of a text, by offsets as `slice` takes them. */
export interface Span {
  start: number;
  end: number;
}

export function spanOf(match: RegExpExecArray): Span {
  return { start: match.index, end: match.index + match[0].length };
}

/** Replaces spans that are in order and do not overlap. */
export function replaceSpans<S extends Span>(text: string, spans: readonly S[], by: (span: S) => string): string {
  if (spans.length === 0) return text;
  let result = "";
  let done = 0;
  for (const span of spans) {
    result += text.slice(done, span.start) + by(span);
    done = span.end;
  }
  return result + text.slice(done);
}

/** Puts off building a value, such as a pattern with Unicode classes, until a text needs it. */
export function lazy<T>(build: () => T): () => T {
  let value: T | undefined;
  return () => value ??= build();
}
