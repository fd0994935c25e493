import assert from "assert";
import { join } from "path";
import { voyager } from "../support/cli.ts";
import { PROJECT_ROOT } from "../support/scratch.ts";

const LOCKFILES = join(PROJECT_ROOT, "..", "shared", "lockfiles");

/** What stands for the public npm registry in these files. */
const env = { VOYAGER_NPM_URL: "https://npm.registry.example" };

const folders = [...Deno.readDirSync(LOCKFILES)].filter(({ isDirectory }) => isDirectory).map(({ name }) => name);

Deno.test("all 21 real lockfiles are there", () => assert.equal(folders.length, 21));

for (const folder of folders.sort()) {
  Deno.test(`deps --list gives exactly the expected packages of ${folder}`, async () => {
    const { code, json } = await voyager(["deps", join(LOCKFILES, folder), "--list", "--json"], { env });
    const listed = json.packages.filter(({ source }) => source === "registry");
    const lines = new Set(listed.map(({ ecosystem, name, version }) => `${ecosystem} ${name} ${version}`));
    assert.equal(`${[...lines].sort().join("\n")}\n`, Deno.readTextFileSync(join(LOCKFILES, folder, "expected.txt")));
    assert.deepEqual([code, json.findings, json.unknowns], [0, [], []]);
    assert.deepEqual(listed.filter((one) => one.ecosystem === "npm" && one.private).map(({ name }) => name), []);
  });
}
