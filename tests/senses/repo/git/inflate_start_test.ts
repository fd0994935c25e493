import { deepEqual, ok } from "assert";
import * as fc from "fast-check";
import { deflateSync } from "node:zlib";
import { inflateStart } from "../../../../senses/repo/git/inflate_start.ts";
import { noise } from "../../../support/secrets.ts";

Deno.test("whatever inflateStart yields is the start of what was packed", async () => {
  const piece = fc.tuple(
    fc.integer({ min: 1, max: 400 }),
    fc.nat(5),
    fc.constantFrom("0123456789abcdef", "a", "ab \né✓"),
  );
  let decoded = 0;
  const property = fc.property(
    fc.array(piece),
    fc.nat(9),
    fc.nat(3000),
    fc.nat(3000),
    (pieces, level, wanted, kept) => {
      const bytes = new TextEncoder().encode(pieces.map((piece) => noise(...piece)).join(""));
      const start = new Uint8Array(wanted);
      const filled = inflateStart(deflateSync(bytes, { level }).subarray(0, kept), start);
      deepEqual(start.subarray(0, filled), bytes.subarray(0, filled));
      if (filled > 300) decoded++;
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 600 });
  ok(decoded > 100, `only ${decoded} streams took the short way`);
});
