import type { Language } from "../reading.ts";

export interface Token {
  type: "name" | "string" | "mark" | "end";
  /** For a string, its value; for the end of a line, `"\n"`. */
  text: string;
  start: number;
}

const BLOCK_COMMENTS = String.raw`//[^\n]*|/\*[^]*?(?:\*/|$)`;
const COMMENTS: Partial<Record<Language, string>> = {
  python: "#[^\\n]*",
  ruby: "#[^\\n]*",
  php: `#[^\\n]*|${BLOCK_COMMENTS}`,
};

const NAME = /[\p{L}_$][\p{L}\d_$]*|\d[\w.]*/uy;
const MARK = /=>|->|::|\?\.|\.\.\.|[=!<>]==?|[+:]=|&&|\|\||[^]/y;
const QUOTE = /([rbfu]{0,2})("""|'''|["'`])/iy;
const REGEX_LITERAL = /\/(?:[^\\/[\n]|\\.|\[(?:[^\\\]\n]|\\.){0,200}\]){1,500}\/[a-z]*/y;
const MAY_PRECEDE_REGEX = /^(?:[(,=:[!&|?{};+\n]|=>|&&|\|\||[=!]==?|return|typeof|case)$/;
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|([^]))/gi;
const MAX_TEMPLATE_DEPTH = 50;

/**
 * Splits code of the C family, Python or Ruby into tokens, without its comments. A string with values set into it
 * comes out as a sum in brackets, and Python's indented blocks come out in braces, so that one reader serves all.
 */
export function tokensOf(source: string, language: Language): Token[] {
  const lexer = new Lexer(source, language);
  lexer.code();
  return lexer.tokens;
}

class Lexer {
  readonly tokens: Token[] = [];
  readonly #source: string;
  readonly #language: Language;
  readonly #blanks: RegExp;
  readonly #indents = [0];
  #at = 0;
  #brackets = 0;

  constructor(source: string, language: Language) {
    this.#source = source;
    this.#language = language;
    this.#blanks = new RegExp(String.raw`[^\S\n]+|\\\n|${COMMENTS[language] ?? BLOCK_COMMENTS}`, "y");
    this.#take(/#![^\n]*/y);
  }

  /** Reads to the end, or, inside a string, to the brace that closes the value. */
  code(depth = 0): void {
    if (depth > MAX_TEMPLATE_DEPTH) throw new RangeError(`it nests strings deeper than ${MAX_TEMPLATE_DEPTH} levels`);
    const outside = this.#brackets;
    while (this.#at < this.#source.length) {
      const start = this.#at;
      if (this.#take(this.#blanks)) continue;
      if (this.#source[start] === "\n") {
        if (depth > 0 && this.#language !== "javascript") return;
        this.#lineEnd();
      } else if (!this.#string(depth) && !this.#regex()) {
        const name = this.#take(NAME)?.[0];
        const text = name ?? this.#take(MARK)![0];
        if (depth > 0 && text === "}" && this.#brackets <= outside) return;
        if ("([{".includes(text)) this.#brackets++;
        if (")]}".includes(text)) this.#brackets--;
        this.#add(name ? "name" : "mark", /^(?:->|::|\?\.)$/.test(text) ? "." : text, start);
      }
    }
  }

  #lineEnd(): void {
    const start = this.#at++;
    if (this.#language !== "python") return this.#add("end", "\n", start);
    const indent = this.#take(/[ \t]*/y)![0].length;
    if (this.#brackets > 0 || /[\n#]/.test(this.#source[this.#at] ?? "")) return;
    if (indent > this.#indents.at(-1)!) {
      this.#indents.push(indent);
      return this.#add("mark", "{", start);
    }
    for (; indent < this.#indents.at(-1)!; this.#indents.pop()) this.#add("mark", "}", start);
    this.#add("end", "\n", start);
  }

  #regex(): boolean {
    const start = this.#at;
    if (this.#source[start] !== "/" || this.#language === "python") return false;
    const last = this.tokens.at(-1);
    if (last && (last.type === "string" || !MAY_PRECEDE_REGEX.test(last.text))) return false;
    if (!this.#take(REGEX_LITERAL)) return false;
    this.#add("name", "RegExp", start);
    return true;
  }

  #string(depth: number): boolean {
    const start = this.#at;
    // In Rust, a lone apostrophe starts a lifetime.
    if (this.#language === "compiled" && this.#take(/'(?:\\.|[^\n])'|'/y)) return true;
    const opening = this.#take(QUOTE);
    if (!opening) return false;
    const [, prefix, quote] = opening;
    const opener = this.#valueOpener(prefix, quote);
    const spansLines = quote.length === 3 || quote === "`" || !/javascript|python/.test(this.#language);
    // Ruby, Perl and PHP run what stands in backticks.
    if (quote === "`" && /ruby|php/.test(this.#language)) this.#add("name", "system", start);
    if (opener || quote === "`") this.#add("mark", "(", start);

    let from = this.#at;
    const addText = (): void => {
      const raw = this.#source.slice(from, this.#at);
      this.#add("string", /r/i.test(prefix) ? raw : unescaped(raw), start);
    };
    while (this.#at < this.#source.length && !this.#source.startsWith(quote, this.#at)) {
      const character = this.#source[this.#at];
      if (character === "\n" && !spansLines) break;
      if (character === "\\" || (opener === "{" && this.#source.startsWith("{{", this.#at))) this.#at += 2;
      else if (opener && this.#source.startsWith(opener, this.#at)) {
        addText();
        this.#add("mark", "+", this.#at);
        this.#at += opener.length;
        this.code(depth + 1);
        this.#add("mark", "+", from = this.#at);
      } else this.#at++;
    }
    addText();
    if (this.#source.startsWith(quote, this.#at)) this.#at += quote.length;
    if (opener || quote === "`") this.#add("mark", ")", this.#at - 1);
    return true;
  }

  #valueOpener(prefix: string, quote: string): string | undefined {
    if (this.#language === "python") return /f/i.test(prefix) ? "{" : undefined;
    if (this.#language === "javascript") return quote === "`" ? "${" : undefined;
  }

  #add(type: Token["type"], text: string, start: number): void {
    this.tokens.push({ type, text, start });
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.#source);
    if (match) this.#at = pattern.lastIndex;
    return match;
  }
}

function unescaped(raw: string): string {
  return raw.replace(ESCAPE, (_, byte, unit, character) => {
    if (character === undefined) return String.fromCharCode(parseInt(byte ?? unit, 16));
    return character === "n" ? "\n" : character;
  });
}
