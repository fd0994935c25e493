const FIRST_CAPACITY = 1024;
/** Odd, with its bits well mixed: 2 ** 32 divided by the golden ratio. */
const SPREAD = 0x9e3779b1;

/**
 * Numbers object ids from 0, in the order of first sight. It keeps them as bytes, in a third of the memory that a `Map`
 * of strings takes, and goes on past the 16 million keys at which a `Map` ends.
 */
export class IdTable {
  readonly #idBytes: number;
  readonly #wanted: Uint8Array;
  /** Ids are not verified, so a target could choose some that all fall in one slot of a hash that it knows. */
  readonly #seed = Math.floor(Math.random() * 2 ** 31);
  #ids: Uint8Array;
  /** Each holds a number plus one, or 0. At most half are in use. */
  #slots = new Uint32Array(FIRST_CAPACITY * 2);
  #size = 0;

  constructor(idBytes: number) {
    this.#idBytes = idBytes;
    this.#wanted = new Uint8Array(idBytes);
    this.#ids = new Uint8Array(FIRST_CAPACITY * idBytes);
  }

  get size(): number {
    return this.#size;
  }

  /** An id that is new gets the next number. */
  numberOf(id: string): number {
    if (this.#size * 2 === this.#slots.length) this.#grow();
    this.#wanted.setFromHex(id);
    const slot = this.#slotFor(this.#wanted, 0);
    if (this.#slots[slot] === 0) {
      this.#ids.set(this.#wanted, this.#size * this.#idBytes);
      this.#slots[slot] = ++this.#size;
    }
    return this.#slots[slot] - 1;
  }

  idOf(number: number): string {
    return this.#ids.subarray(number * this.#idBytes, (number + 1) * this.#idBytes).toHex();
  }

  /** The slot that holds the id at `start` in `bytes`, or the free one where it belongs. */
  #slotFor(bytes: Uint8Array, start: number): number {
    let hash = this.#seed;
    for (let at = 0; at < this.#idBytes; at++) {
      hash = Math.imul(hash ^ bytes[start + at], SPREAD);
      hash ^= hash >>> 15;
    }
    const mask = this.#slots.length - 1;
    let slot = hash & mask;
    while (this.#slots[slot] !== 0 && !this.#holds(this.#slots[slot] - 1, bytes, start)) slot = (slot + 1) & mask;
    return slot;
  }

  #holds(number: number, bytes: Uint8Array, start: number): boolean {
    const held = number * this.#idBytes;
    for (let at = 0; at < this.#idBytes; at++) if (this.#ids[held + at] !== bytes[start + at]) return false;
    return true;
  }

  #grow(): void {
    const ids = new Uint8Array(this.#ids.length * 2);
    ids.set(this.#ids);
    this.#ids = ids;
    this.#slots = new Uint32Array(this.#slots.length * 2);
    for (let number = 0; number < this.#size; number++) {
      this.#slots[this.#slotFor(ids, number * this.#idBytes)] = number + 1;
    }
  }
}
