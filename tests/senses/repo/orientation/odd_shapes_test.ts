import { match } from "assert";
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
  match(gaps[0].detail, /package\.json.*more than 500 wildcards/);
});
