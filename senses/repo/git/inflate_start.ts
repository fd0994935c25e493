// The history needs only the first lines of each commit. Setting up zlib costs more than decoding those, and it cannot
// stop early, so this decodes the start of the usual case: a first block with its own Huffman codes (RFC 1951, 3.2.7).

const ZLIB_HEADER_BYTES = 2;
const OWN_CODES = 2;
const END_OF_BLOCK = 256;
const LONGEST_CODE = 15;
const MOST_SYMBOLS = 320;
const LENGTH_CODE_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

class Bits {
  readonly #bytes: Uint8Array;
  #position = ZLIB_HEADER_BYTES * 8;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get overrun(): boolean {
    return this.#position > this.#bytes.length * 8;
  }

  /** At least the next 16 bits, lowest first. Past the end they are zeros. */
  peek(): number {
    const at = this.#position >>> 3;
    return (this.#bytes[at] | (this.#bytes[at + 1] << 8) | (this.#bytes[at + 2] << 16)) >>> (this.#position & 7);
  }

  skip(count: number): void {
    this.#position += count;
  }

  take(count: number): number {
    const value = this.peek() & ((1 << count) - 1);
    this.#position += count;
    return value;
  }
}

/** A canonical Huffman code. It is decoded bit by bit, since a lookup table would cost more to fill than it saves. */
class Code {
  readonly #counts = new Int32Array(LONGEST_CODE + 1);
  readonly #starts = new Int32Array(LONGEST_CODE + 1);
  readonly #symbols = new Int32Array(MOST_SYMBOLS);

  /** Takes its code lengths from `lengths[from]` up to `lengths[to]`. */
  define(lengths: Uint8Array, from: number, to: number): void {
    const counts = this.#counts.fill(0);
    const starts = this.#starts;
    for (let at = from; at < to; at++) if (lengths[at] !== 0) counts[lengths[at]]++;
    starts[1] = 0;
    for (let length = 1; length < LONGEST_CODE; length++) starts[length + 1] = starts[length] + counts[length];
    for (let at = from; at < to; at++) if (lengths[at] !== 0) this.#symbols[starts[lengths[at]]++] = at - from;
  }

  /** The next symbol, or -1 if the bits spell none. */
  read(bits: Bits): number {
    const counts = this.#counts;
    let ahead = bits.peek();
    for (let length = 1, rank = 0, shorter = 0; length <= LONGEST_CODE; length++, ahead >>>= 1) {
      rank = (rank << 1) | (ahead & 1);
      if (rank < counts[length]) {
        bits.skip(length);
        return this.#symbols[shorter + rank];
      }
      rank -= counts[length];
      shorter += counts[length];
    }
    return -1;
  }
}

const lengths = new Uint8Array(MOST_SYMBOLS);
const lengthCode = new Code();
const literalCode = new Code();
const distanceCode = new Code();

/** Fills as much of `start` as the first block of a zlib stream yields, and says how much. It gives 0 for any oddity. */
export function inflateStart(packed: Uint8Array, start: Uint8Array): number {
  const bits = new Bits(packed);
  if (bits.take(3) >> 1 !== OWN_CODES || !readCodes(bits)) return 0;
  let filled = 0;
  while (filled < start.length) {
    const symbol = literalCode.read(bits);
    if (symbol < 0) return 0;
    if (symbol === END_OF_BLOCK) break;
    if (symbol < END_OF_BLOCK) {
      start[filled++] = symbol;
      continue;
    }
    const end = Math.min(filled + copyLength(symbol - END_OF_BLOCK - 1, bits), start.length);
    const distance = copyDistance(distanceCode.read(bits), bits);
    if (distance < 1 || distance > filled) return 0;
    for (; filled < end; filled++) start[filled] = start[filled - distance];
  }
  return bits.overrun ? 0 : filled;
}

function readCodes(bits: Bits): boolean {
  const literals = bits.take(5) + 257;
  const total = literals + bits.take(5) + 1;
  const given = bits.take(4) + 4;
  for (let at = 0; at < LENGTH_CODE_ORDER.length; at++) lengths[LENGTH_CODE_ORDER[at]] = at < given ? bits.take(3) : 0;
  lengthCode.define(lengths, 0, LENGTH_CODE_ORDER.length);
  lengths.fill(0);
  for (let at = 0; at < total;) {
    const symbol = lengthCode.read(bits);
    if (symbol < 0) return false;
    if (symbol <= LONGEST_CODE) lengths[at++] = symbol;
    // The three further symbols repeat the last length, or leave a short or a long run of zeros.
    else if (symbol === 16) { for (let left = bits.take(2) + 3; left > 0; left--, at++) lengths[at] = lengths[at - 1]; }
    else at += symbol === 17 ? bits.take(3) + 3 : bits.take(7) + 11;
  }
  literalCode.define(lengths, 0, literals);
  distanceCode.define(lengths, literals, total);
  return true;
}

function copyLength(symbol: number, bits: Bits): number {
  if (symbol < 8) return symbol + 3;
  if (symbol >= 28) return 258;
  const extra = (symbol >> 2) - 1;
  return ((4 + (symbol & 3)) << extra) + bits.take(extra) + 3;
}

function copyDistance(symbol: number, bits: Bits): number {
  if (symbol < 4) return symbol + 1;
  const extra = (symbol >> 1) - 1;
  return ((2 + (symbol & 1)) << extra) + bits.take(extra) + 1;
}
