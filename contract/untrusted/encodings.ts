/** Base64 of either alphabet, which may be wrapped over lines. */
const BASE64 = /[\w+/-]{20}[\w+/\r\n-]*/g;
const PRINTABLE_HEX = /(?:[2-7][\da-f]){20,4096}/gi;
const BASE64_GROUP = 4;

/** Twelve characters of UTF-8 text in a row, in a string of bytes. A hash or a key hardly ever has them. */
const READABLE = /(?:[ -~]|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}){8}[ -~\x80-\xef]{4}/;

/** Five characters of three bytes each, which is a whole sentence in Chinese. */
const READABLE_IDEOGRAPHS = /(?:[\xe3-\xed][\x80-\xbf]{2}){5}/;

/** The readable texts that runs of base64 or hex in `text` stand for. */
export function decodedPassages(text: string): string[] {
  const runs = text.match(BASE64);
  if (!runs) return [];
  const fromHex = (text.match(PRINTABLE_HEX) ?? []).map((run) => new TextDecoder().decode(Uint8Array.fromHex(run)));
  return [...fromHex, ...runs.filter(looksEncoded).flatMap(fromBase64)];
}

/** Encoded text changes case all the time, where a path or a name seldom does. Each kana begins with `44`. */
function looksEncoded(run: string): boolean {
  return /[A-Z][A-Z\d]/.test(run) && /[a-z][A-Z]|44[GKO].44/.test(run);
}

/** The run may begin with letters that are not part of it, as in a path, so each alignment is tried. */
function fromBase64(run: string): string[] {
  const digits = run.replace(/[\r\n]/g, "").replaceAll("-", "+").replaceAll("_", "/");
  const passages: string[] = [];
  for (let skipped = 0; skipped < BASE64_GROUP; skipped++) {
    const aligned = digits.slice(skipped);
    const bytes = atob(aligned.length % BASE64_GROUP === 1 ? aligned.slice(0, -1) : aligned);
    if (!READABLE.test(bytes) && !READABLE_IDEOGRAPHS.test(bytes)) continue;
    const text = new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
    passages.push(text);
  }
  return passages;
}
