import { asText } from "./formats/document.ts";

/** A release's digests in hex, where one archive makes the release. */
export type Hashes = Partial<Record<"sha512" | "sha256" | "sha1", string>>;

const DIGEST = /^(sha512|sha256|sha1)-([A-Za-z\d+/]+)={0,2}(?:\?|$)/;
const BASE64_LENGTHS: Record<string, number> = { sha512: 86, sha256: 43, sha1: 27 };

/** The digests in a Subresource Integrity value, such as `sha512-…`. Of two by one algorithm, the first counts. */
export function hashesOf(integrity: unknown): Hashes | undefined {
  const digests = asText(integrity)?.split(/\s+/).flatMap((digest) => {
    const [, algorithm, base64] = DIGEST.exec(digest) ?? [];
    const isWhole = algorithm && base64.length === BASE64_LENGTHS[algorithm];
    return isWhole ? [[algorithm, Uint8Array.fromBase64(base64).toHex()]] : [];
  });
  return digests?.length ? Object.fromEntries(digests.reverse()) : undefined;
}
