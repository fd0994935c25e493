import { grouped } from "../../../contract/words.ts";
import { Unreadable } from "../../shared/folder.ts";
import { Cursor } from "./cursor.ts";
import type { RangedFile } from "./ranged_file.ts";

/** The most objects in one pack. */
export const MAX_PACKED_OBJECTS = 30_000_000;

const SIGNATURE = 0xff744f63;
const HEADER_BYTES = 8 + 256 * 4;
const LARGE_OFFSET = 2 ** 31;

/** The sorted ids that start with one byte, and their offsets in the pack. */
interface Bucket {
  ids: Uint8Array;
  offsets: Uint8Array;
}

/** Finds objects in a pack by its `.idx` file, of which it reads a 256th part at a time. */
export class PackIndex {
  readonly #file: RangedFile;
  readonly #idBytes: number;
  /** How many ids sort before each first byte; the last is their total. */
  readonly #starts = [0];
  readonly #buckets: (Bucket | undefined)[] = new Array(256);

  constructor(file: RangedFile, idBytes: number) {
    this.#file = file;
    this.#idBytes = idBytes;
    const header = new Cursor(file.read(0, HEADER_BYTES));
    if (header.uint(4) !== SIGNATURE || header.uint(4) !== 2) throw new Unreadable("it is no pack index of version 2");
    while (header.left > 0) {
      const start = header.uint(4);
      if (start < this.#starts.at(-1)!) throw new Unreadable("it is damaged");
      this.#starts.push(start);
    }
    if (this.#starts[256] > MAX_PACKED_OBJECTS) {
      throw new Unreadable(`it is over the limit of ${grouped(MAX_PACKED_OBJECTS)} objects`);
    }
    if (this.#offsetsAt(this.#starts[256]) > file.size) throw new Unreadable("it is cut short");
  }

  offsetOf(id: Uint8Array): number | undefined {
    const { ids, offsets } = this.#buckets[id[0]] ??= this.#readBucket(id[0]);
    let low = 0;
    for (let high = offsets.length / 4; low < high;) {
      const middle = (low + high) >>> 1;
      let order = 0;
      for (let at = 1; order === 0 && at < id.length; at++) order = id[at] - ids[middle * id.length + at];
      if (order === 0) return this.#widened(new Cursor(offsets, middle * 4).uint(4));
      if (order < 0) high = middle;
      else low = middle + 1;
    }
    return undefined;
  }

  #readBucket(firstByte: number): Bucket {
    const start = this.#starts[firstByte];
    const length = this.#starts[firstByte + 1] - start;
    return {
      ids: this.#file.read(HEADER_BYTES + start * this.#idBytes, length * this.#idBytes),
      offsets: this.#file.read(this.#offsetsAt(start), length * 4),
    };
  }

  /** The table of offsets follows those of ids and checksums. */
  #offsetsAt(position: number): number {
    return HEADER_BYTES + this.#starts[256] * (this.#idBytes + 4) + position * 4;
  }

  /** An offset past 2 GB is a position in a further table, of eight-byte ones. */
  #widened(offset: number): number {
    if (offset < LARGE_OFFSET) return offset;
    return new Cursor(this.#file.read(this.#offsetsAt(this.#starts[256]) + (offset - LARGE_OFFSET) * 8, 8)).uint(8);
  }
}
