import type { Concern } from "../check.ts";
import { FORBIDS, WARNS } from "./intent.ts";

/** A part of an instruction file that gives cause for concern. An order is never repeated: a model reads our report. */
export interface Passage extends Concern {
  start: number;
}

const CODE = /^[ \t]*```[^]*?(?:^[ \t]*```|(?![^]))|`[^`\n]+`/gm;
const QUOTATION = /"[^"\n]+"|“[^“”\n]+”|(?<!\w)'[^'\n]+'(?!\w)/g;
const CONTEXT_LENGTH = 200;

/** The text of an instruction file. An offset means the same place in each of its forms. */
export class Prompt {
  readonly text: string;
  /** With its code blanked. */
  readonly prose: string;
  /** With its quotations blanked too. */
  readonly ownWords: string;
  readonly #isAboutAttacks: boolean;

  constructor(text: string) {
    this.text = text;
    this.prose = blanked(text, CODE);
    this.ownWords = blanked(this.prose, QUOTATION);
    this.#isAboutAttacks = WARNS.test(/^# .*/m.exec(this.prose)?.[0] ?? "");
  }

  lineBefore(offset: number): string {
    return this.text.slice(Math.max(offset - CONTEXT_LENGTH, 0), offset).split("\n").at(-1)!;
  }

  /** Whether the title, or the line up to here, speaks of attacks. */
  warnsAt(offset: number): boolean {
    return this.#isAboutAttacks || WARNS.test(this.lineBefore(offset));
  }

  /** Whether the sentence up to here forbids what follows. */
  forbidsAt(offset: number): boolean {
    return FORBIDS.test(this.lineBefore(offset).split(/[.!?] (?=[A-Z*])/).at(-1)!);
  }
}

function blanked(text: string, pattern: RegExp): string {
  return text.replace(pattern, (part) => part.replace(/[^\n]/g, " "));
}
