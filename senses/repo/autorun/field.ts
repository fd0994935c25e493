import { asRecord, asTexts, dig, type Document, type Key } from "../../shared/formats/document.ts";

/** A value in a parsed file that knows its place. A field that is not there has the value `undefined`. */
export class Field {
  readonly value: unknown;
  readonly keys: readonly Key[];
  readonly #document: Document;

  constructor(
    document: Document,
    keys: readonly Key[] = [],
    value: unknown = keys.length ? undefined : document.value,
  ) {
    this.#document = document;
    this.keys = keys;
    this.value = value;
  }

  get key(): string {
    return String(this.keys.at(-1) ?? "");
  }

  get line(): number {
    return this.#document.line(...this.keys);
  }

  get exists(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  /** A string as it is, a list of strings joined by spaces, and anything else as JSON. */
  get text(): string {
    if (typeof this.value === "string") return this.value;
    if (!this.exists) return "";
    const isWords = [this.value].flat().every((item) => typeof item !== "object");
    return isWords ? [this.value].flat().join(" ") : JSON.stringify(this.value);
  }

  /** The strings of a field that holds one or a list. */
  get texts(): string[] {
    return asTexts(this.value);
  }

  /** The members of an object or the items of a list. */
  get children(): Field[] {
    const keys = Array.isArray(this.value) ? [...this.value.keys()] : Object.keys(asRecord(this.value));
    return keys.map((key) => this.get(key));
  }

  /** The items of a list, or else the field itself if it is there. */
  get items(): Field[] {
    if (Array.isArray(this.value)) return this.children;
    return this.exists ? [this] : [];
  }

  /** Every field below this one. */
  get descendants(): Field[] {
    return this.children.flatMap((child) => [child, ...child.descendants]);
  }

  get(...keys: Key[]): Field {
    return new Field(this.#document, [...this.keys, ...keys], dig(this.value, ...keys));
  }

  /** Those of the named members that are there. A dot parts the keys of a nested one. */
  pick(...names: string[]): Field[] {
    return names.map((name) => this.get(...name.split("."))).filter(({ exists }) => exists);
  }
}
