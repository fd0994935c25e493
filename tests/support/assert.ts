// What tests import as "assert". In Deno, the named exports of `node:assert/strict` compare loosely.
export {
  deepStrictEqual as deepEqual,
  default,
  doesNotMatch,
  fail,
  match,
  notDeepStrictEqual as notDeepEqual,
  notStrictEqual as notEqual,
  ok,
  rejects,
  strictEqual as equal,
  throws,
} from "node:assert";
