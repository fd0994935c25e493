/** As in "1 file" and "2,500 files". */
export function count(amount: number, one: string, many = `${one}s`): string {
  return `${grouped(amount)} ${amount === 1 ? one : many}`;
}

/** Puts commas in a whole number. `toLocaleString` would load locale data, which slows every start. */
export function grouped(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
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
