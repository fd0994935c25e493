import assert from "assert";
import { utf16 } from "../../../support/scratch.ts";
import { MANIFEST_SAMPLES, SAMPLES, SHA512 } from "./samples.ts";
import { read } from "./support.ts";

const SAVINGS = {
  "a BOM and CRLF": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  "UTF-16": utf16,
};

for (const [format, [files, expected]] of Object.entries({ ...SAMPLES, ...MANIFEST_SAMPLES })) {
  Deno.test(`${format} gives its packages, their labels, paths and lines`, async () => {
    const found = await read(files);
    assert.deepEqual(found.lines, expected.toSorted());
    assert.deepEqual(found.findings, []);
    assert.deepEqual(
      found.gaps.map(({ detail }) => detail.split(" for ")[0]),
      format in SAMPLES ? [] : ["No lockfile was read"],
    );
    for (const { path, packages } of found.files) {
      const lines = files[path].toLowerCase().replace(/alpha[._]one/g, "alpha-one").split("\n");
      for (const { name, aliases = [], line } of packages.filter(({ source }) => source === "registry")) {
        const spellings = [name, ...aliases].map((spelling) => spelling.toLowerCase().split(":").at(-1));
        assert(spellings.some((spelling) => lines[line - 1].includes(spelling)), `${name} is not at ${path}:${line}`);
      }
    }
    for (const [saving, save] of Object.entries(SAVINGS)) {
      const saved = await read(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text)])));
      assert.deepEqual(saved.files, found.files, saving);
    }
  });
}

Deno.test("integrity hashes are given in hex", async () => {
  for (const format of ["package-lock 1", "package-lock 3", "pnpm 5", "pnpm 9", "Yarn classic", "Bun", "Deno 5"]) {
    const { packages } = await read(SAMPLES[format][0]);
    assert.deepEqual(packages.find(({ name }) => name === "@s/a").hashes, { sha512: SHA512 }, format);
  }
  for (const format of ["Cargo 1", "Cargo 4"]) {
    const { packages } = await read(SAMPLES[format][0]);
    assert.deepEqual(packages.find(({ name }) => name === "a").hashes, { sha256: "cd".repeat(32) }, format);
  }
});
