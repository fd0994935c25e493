import type { Token } from "./tokens.ts";

/** A place in a list of tokens. */
export class Cursor {
  readonly tokens: Token[];
  at = 0;
  /** For each opening bracket, where its partner stands. */
  readonly #partners = new Map<number, number>();

  constructor(tokens: Token[]) {
    this.tokens = tokens;
    const open: number[] = [];
    for (const [index, { type, text }] of tokens.entries()) {
      if (type !== "mark") continue;
      if ("([{".includes(text)) open.push(index);
      else if (")]}".includes(text) && open.length > 0) this.#partners.set(open.pop()!, index);
    }
  }

  peek(ahead = 0): Token | undefined {
    return this.tokens[this.at + ahead];
  }

  sees(...marks: string[]): boolean {
    const token = this.peek();
    return token?.type === "mark" && marks.includes(token.text);
  }

  partnerOf(index: number): number | undefined {
    return this.#partners.get(index);
  }

  namesBetween(start: number, end: number): string[] {
    return this.tokens.slice(start, end).filter(({ type }) => type === "name").map(({ text }) => text);
  }

  /** Whether the expression ends here. A line that ends in an operator goes on, and the cursor with it. */
  endsExpression(): boolean {
    const before = this.peek(-1);
    if (this.peek()?.type === "end" && before?.type === "mark" && /^(?:[+=?:]|=>|&&|\|\|)$/.test(before.text)) {
      while (this.peek()?.type === "end") this.at++;
    }
    return (this.peek()?.type ?? "end") === "end" || this.sees(",", ";", ")", "]", "}");
  }

  /** Steps over `.name`, which may stand on a later line, and gives the name. */
  takeMember(): string | undefined {
    let ahead = 0;
    while (this.peek(ahead)?.type === "end") ahead++;
    const [dot, name] = [this.peek(ahead), this.peek(ahead + 1)];
    if (dot?.type !== "mark" || dot.text !== "." || name?.type !== "name") return undefined;
    this.at += ahead + 2;
    return name.text;
  }

  skipType(): void {
    while (this.peek()?.type === "name" || this.sees(":", ".", "<", ">", "[", "]", "|", "&")) this.at++;
  }
}
