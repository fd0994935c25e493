import type { Summary } from "./effects.ts";

/** What is known of an expression. */
export interface Value {
  /** Its text, as far as that can be worked out. An unknown name stands as `$name`. */
  text: string;
  /** The dotted name that it is another name for, such as `child_process.exec`. */
  chain?: string;
}

/** The names of one function's body, or of the whole file. */
export class Scope {
  /** Of the nearest function that has a name. */
  readonly summary?: Summary;
  readonly #parent?: Scope;
  readonly #names = new Map<string, Value>();

  constructor(parent?: Scope, summary: Summary | undefined = parent?.summary) {
    this.#parent = parent;
    this.summary = summary;
  }

  get(name: string): Value | undefined {
    return this.#names.get(name) ?? this.#parent?.get(name);
  }

  declare(name: string, value: Value): void {
    this.#names.set(name, value);
  }

  /** Changes the name where it was declared. */
  assign(name: string, value: Value): void {
    if (this.#names.has(name) || !this.#parent?.get(name)) this.declare(name, value);
    else this.#parent.assign(name, value);
  }
}
