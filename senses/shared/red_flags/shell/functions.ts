import { bounded } from "../values.ts";
import type { Pipeline } from "./parse.ts";

/** How many calls deep arguments are followed. It also ends a recursion. */
const MAX_CALL_DEPTH = 4;
/** How many characters of bodies one script may have read again. Later calls give what their definition printed. */
const MAX_REREAD = 200_000;

const POSITIONS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "@", "*"];

/** A shell script's functions. Each is read where it is written, and again at each call, with its arguments. */
export class ShellFunctions {
  readonly #variables: Map<string, string>;
  readonly #defined = new Map<string, { body: Pipeline[]; prints: string }>();
  #depth = 0;
  #rereadLeft = MAX_REREAD;

  constructor(variables: Map<string, string>) {
    this.#variables = variables;
  }

  define(name: string, body: Pipeline[], prints: string): void {
    this.#defined.set(name, { body, prints });
  }

  has(name: string): boolean {
    return this.#defined.has(name);
  }

  /** Gives what a defined function prints. */
  call(name: string, args: string[], read: (body: Pipeline[]) => string): string {
    const { body, prints } = this.#defined.get(name)!;
    if (body.length === 0 || this.#depth === MAX_CALL_DEPTH) return prints;
    if ((this.#rereadLeft -= body.at(-1)!.end - body[0].start) < 0) return prints;

    const outer = POSITIONS.map((position) => this.#variables.get(position));
    this.#bind(POSITIONS.map((position) => /\d/.test(position) ? args[Number(position) - 1] : args.join(" ")));
    this.#depth++;
    const printed = read(body);
    this.#depth--;
    this.#bind(outer);
    return printed;
  }

  #bind(values: (string | undefined)[]): void {
    for (const [index, value] of values.entries()) {
      if (value === undefined) this.#variables.delete(POSITIONS[index]);
      else this.#variables.set(POSITIONS[index], bounded(value));
    }
  }
}
