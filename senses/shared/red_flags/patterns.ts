/** Long choices are written as several short patterns, a line each. */

/** Matches wherever one of the patterns does. It has the flags of the first. */
export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), patterns[0].flags);
}

/** Matches a text that one of the patterns matches from end to end. */
export function wholly(...patterns: RegExp[]): RegExp {
  return new RegExp(`^(?:${anyOf(...patterns).source})$`, patterns[0].flags);
}
