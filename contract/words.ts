/** As in "1 file" and "2,500 files". */
export function count(amount: number, one: string, many = `${one}s`): string {
  return `${grouped(amount)} ${amount === 1 ? one : many}`;
}

/** Puts commas in a whole number. `toLocaleString` would load locale data, which slows every start. */
export function grouped(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** Names the first `most` items and counts the rest, as in "a, b and 9 more". `spell` words each that is named. */
export function abridged(items: readonly string[], most: number, spell: (item: string) => string = String): string {
  const named = items.slice(0, most).map((item) => spell(item)).join(", ");
  return items.length > most ? `${named} and ${grouped(items.length - most)} more` : named;
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e5) / 10} MB`;
}

/** Quotes one word for a POSIX shell, so that a suggested command is safe to paste. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A file error's message, without the code and the path that Deno appends. */
export function fileErrorOf(error: unknown): string {
  return messageOf(error).replace(/ \(os error.*/s, "");
}
