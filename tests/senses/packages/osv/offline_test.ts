import { deepEqual, equal, match, ok } from "assert";
import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js/lib/zip-core-native.js";
import * as fc from "fast-check";
import { offlineSource } from "../../../../senses/packages/osv/offline/export.ts";
import { advisory, osvExport } from "../../../support/osv.ts";
import { scratch } from "../../../support/scratch.ts";

const RECORDS = [
  advisory({ id: "A", name: "kit", fixed: "2.0.0", modified: "2026-03-04T00:00:00.123456789Z" }),
  advisory({ id: "W", name: "kit", withdrawn: "2026-01-01T00:00:00Z", modified: "2026-01-01T00:00:00Z" }),
  advisory({ id: "P", name: "kit", ecosystem: "PyPI", modified: "2026-01-01T00:00:00Z" }),
  advisory({ id: "C", name: "Kit", modified: "2026-01-01T00:00:00Z" }),
];

async function lookUp(folder, indexFolder) {
  const log = [];
  using opened = await offlineSource(
    [{ ecosystem: "npm", path: folder.path("all.zip") }],
    indexFolder,
    (line) => log.push(line),
  );
  const [{ advisories, error }] = await opened.source([{ ecosystem: "npm", name: "kit", version: "1.0.0" }]);
  return { ids: advisories.map(({ record }) => record.id), error, facts: opened.exports[0], indexed: log.length > 0 };
}

Deno.test("an export matches on ecosystem, exact name and range, without withdrawn records", async () => {
  using folder = scratch({ "all.zip": osvExport(RECORDS) });
  const { ids, error, facts } = await lookUp(folder);
  deepEqual([ids, error, facts], [["A"], undefined, {
    ecosystem: "npm",
    records: 2,
    asOf: "2026-03-04T00:00:00.123Z",
  }]);
});

Deno.test("zips of another maker are read: stored, deflated and ZIP64, with folders and a comment", async () => {
  for (const options of [{ level: 0 }, {}, { zip64: true }]) {
    const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, ...options });
    await zip.add("README", new TextReader("Not a record"));
    await zip.add("__MACOSX/._A.json", new TextReader("Nor this"));
    await zip.add("npm/A.json", new TextReader(`\ufeff${JSON.stringify(RECORDS[0])}`));
    using folder = scratch({ "all.zip": await zip.close(new TextEncoder().encode("A comment")) });
    const { ids, error } = await lookUp(folder);
    deepEqual([ids, error], [["A"], undefined]);
  }
});

Deno.test("an export is indexed once, and again when it changes or its index is damaged", async () => {
  using folder = scratch({ "all.zip": osvExport(RECORDS) });
  using indexes = scratch();
  const run = async () => {
    const { ids, indexed } = await lookUp(folder, indexes.root);
    return [ids.join(), indexed];
  };
  deepEqual([await run(), await run()], [["A", true], ["A", false]]);
  const [{ name }] = Deno.readDirSync(indexes.root);
  indexes.write({ [name]: Deno.readFileSync(indexes.path(name)).fill(0, 80) });
  deepEqual(await run(), ["A", true]);
  folder.write({ "all.zip": osvExport([advisory({ id: "B", name: "kit" })]) });
  deepEqual(await run(), ["B", true]);
  equal([...Deno.readDirSync(indexes.root)].length, 1);
});

Deno.test("a damaged record is an error, beside what the others say", async () => {
  using folder = scratch({ "all.zip": osvExport([RECORDS[0], '{"id": "cut sho']) });
  const { ids, error } = await lookUp(folder);
  deepEqual(ids, ["A"]);
  match(error, /1 damaged record/);
});

Deno.test("an export that is cut short or has a changed byte never reads as clean", async () => {
  const whole = osvExport(RECORDS.slice(0, 1));
  const place = fc.nat(whole.length - 1);
  const damaged = fc.oneof(place.map((at) => whole.slice(0, at)), place.map((at) => whole.with(at, whole[at] ^ 0x55)));
  using folder = scratch();
  const property = fc.asyncProperty(damaged, async (bytes) => {
    const { ids, error } = await lookUp(folder.write({ "all.zip": bytes }));
    ok(error || ids.includes("A"));
  });
  await fc.assert(property, { seed: 4, numRuns: 1000 });
});

Deno.test("a record may have 32 MB, and a larger one is an error that names the limit", async () => {
  const ofSize = (bytes) => ({ "all.zip": osvExport([JSON.stringify(RECORDS[0]).padEnd(bytes)]) });
  using folder = scratch();
  deepEqual((await lookUp(folder.write(ofSize(32_000_000)))).ids, ["A"]);
  match((await lookUp(folder.write(ofSize(32_000_001)))).error, /over the limit of 32 MB/);
});
