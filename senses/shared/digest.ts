/** A short, stable name for a text, for a finding's `subject`. */
export function digest(text: string): string {
  // Loaded on first use: importing it costs 20 ms, and most looks never need it.
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(text).digest("hex").slice(0, 24);
}
