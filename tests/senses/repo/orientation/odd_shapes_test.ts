import { deepEqual, match } from "assert";
import * as fc from "fast-check";
import { orientationSchema } from "../../../../senses/repo/orientation/schema.ts";
import { orient } from "./orient.ts";

const KEYS = ("name description scripts tasks test bin main exports . workspaces workspace packages dependencies " +
  "require imports engines node packageManager services ports depends_on run env __proto__ constructor").split(" ");
const FILES = ["package.json", "pnpm-workspace.yaml", "deno.json", "composer.json", "compose.yaml", ".gitlab-ci.yml"];

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, 1, true, "", "*", "..", "!", "/", "a.js", "cd", "npm@"),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom(...KEYS), tie("value"), { maxKeys: 10 }),
  ),
}));

Deno.test("a manifest of any shape gives a valid orientation", async () => {
  const property = fc.asyncProperty(value, async (content) => {
    orientationSchema.parse(await orient(Object.fromEntries(FILES.map((name) => [name, JSON.stringify(content)]))));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

Deno.test("a workspace with too many wildcards is a gap", async () => {
  const { gaps } = await orient({ "package.json": { workspaces: Array.from({ length: 501 }, (_, at) => `${at}/*`) } });
  match(gaps[0].detail, /package\.json.*more wildcards than the limit of 500/);
});

Deno.test("500 wildcards are tried", async () => {
  const workspaces = Array.from({ length: 500 }, (_, n) => `g${n}/*`);
  const found = await orient({ "package.json": { workspaces }, "g499/a/package.json": {} });
  deepEqual([found.workspaces.map(({ path }) => path), found.gaps], [["g499/a"], []]);
});

Deno.test("a source file of 2 MB is read to its end, and a larger one counts as generated", async () => {
  const source = (size) => "\nprocess.env.LAST".padStart(size, `${"a".repeat(78)};\n`);
  const { structure, codeMap } = await orient({ "a.js": source(2_000_000), "b.js": source(2_000_001) });
  deepEqual([structure.roles, codeMap.coverage.envVars], [{ source: 1, generated: 1 }, 1]);
});
