import type { Folder } from "../../shared/folder.ts";
import { findSecrets, type Secret } from "../../shared/secrets/mod.ts";

/** A file is searched in pieces of this size, so one of any size takes the same memory. */
export const PIECE_BYTES = 4_000_000;
/** What each piece repeats of the one before: more than the longest secret, a PGP key. */
const OVERLAP = 32_000;
/** Most binary files give themselves away in a first, small read. */
const FIRST_READ_BYTES = 65_536;
/** As in git, a file is binary if it has a NUL this early. */
const SNIFFED_BYTES = 8000;
const BLOCK_BYTES = 512;

const buffer = new Uint8Array(PIECE_BYTES);
const utf8 = new TextDecoder();

/** The secrets in a file of any size, or `undefined` if it is binary. */
export async function scanFile(folder: Folder, path: string): Promise<Secret[] | undefined> {
  using file = folder.open(path);
  let wanted = FIRST_READ_BYTES;
  return await scanPieces(path, () => {
    const read = file.readSync(buffer.subarray(0, wanted)) ?? 0;
    wanted = PIECE_BYTES;
    // A read that stops within a block has met the end, and asking once more would triple the cost of a small file.
    return { bytes: buffer.subarray(0, read), last: read === 0 || (read % BLOCK_BYTES !== 0 && read < PIECE_BYTES) };
  });
}

/** The same for a file's content. */
export function scanBytes(bytes: Uint8Array, path: string): Promise<Secret[] | undefined> {
  let end = 0;
  return scanPieces(path, () => ({ bytes: bytes.subarray(end, end += PIECE_BYTES), last: end >= bytes.length }));
}

async function scanPieces(
  path: string,
  next: () => { bytes: Uint8Array; last: boolean },
): Promise<Secret[] | undefined> {
  let piece = next();
  const encoding = encodingOf(piece.bytes);
  if (!encoding) return undefined;
  if (piece.last && encoding === "utf-8") return findSecrets(withPlainLineEnds(utf8.decode(piece.bytes)), path);

  const decoder = new TextDecoder(encoding);
  const secrets = new Map<string, Secret>();
  for (let [carried, linesBefore] = ["", 0];; piece = next()) {
    const raw = carried + decoder.decode(piece.bytes, { stream: !piece.last });
    for (const secret of await findSecrets(withPlainLineEnds(raw), path)) {
      if (!secrets.has(secret.subject)) secrets.set(secret.subject, { ...secret, line: linesBefore + secret.line });
    }
    if (piece.last) return [...secrets.values()];
    const cut = overlapStart(raw);
    linesBefore += countLines(withPlainLineEnds(raw.slice(0, cut)));
    carried = raw.slice(cut);
  }
}

/** UTF-16 shows by its byte-order mark or, without one, by the NUL beside each ASCII character. */
function encodingOf(start: Uint8Array): string | undefined {
  if (start[0] === 0xff && start[1] === 0xfe) return "utf-16le";
  if (start[0] === 0xfe && start[1] === 0xff) return "utf-16be";
  if (!start.subarray(0, SNIFFED_BYTES).includes(0)) return "utf-8";
  const opening = start.subarray(0, 32);
  const isAsciiAt = (parity: number): boolean =>
    opening.every((byte, at) => (at % 2 === parity ? byte >= 9 && byte < 127 : byte === 0));
  if (isAsciiAt(0)) return "utf-16le";
  return isAsciiAt(1) ? "utf-16be" : undefined;
}

function withPlainLineEnds(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/** Never between the two characters of a CRLF, which would count as two lines. */
function overlapStart(text: string): number {
  const cut = Math.max(text.length - OVERLAP, 0);
  return text[cut - 1] === "\r" ? cut - 1 : cut;
}

function countLines(text: string): number {
  let lines = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}
