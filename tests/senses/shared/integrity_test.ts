import { deepEqual, equal } from "assert";
import { hashesOf } from "../../../senses/shared/integrity.ts";

const base64 = (hex) => Uint8Array.fromHex(hex).toBase64();
const [sha512, other, sha1] = ["ab".repeat(64), "cd".repeat(64), "ef".repeat(20)];

Deno.test("an integrity value gives the first whole digest of each algorithm", () => {
  const value = `sha512-short== sha512-${base64(sha512)}?option\n sha512-${base64(other)} sha1-${base64(sha1)}`;
  deepEqual(hashesOf(value), { sha512, sha1 });
  for (const none of ["", "md5-AAAA", 7, undefined]) equal(hashesOf(none), undefined);
});
