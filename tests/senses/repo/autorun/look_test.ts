import { deepEqual, equal, match, notEqual } from "assert";
import { voyager } from "../../../support/cli.ts";
import { posixOnly } from "../../../support/needs.ts";
import { scratch, utf16 } from "../../../support/scratch.ts";
import { FETCH_AND_RUN, lookAt, lookAtFiles } from "./support.ts";

const HARMFUL = { scripts: { postinstall: FETCH_AND_RUN } };
const TASK = `// Runs on open\n{"tasks": [{"command": "${FETCH_AND_RUN}", "runOptions": {"runOn": "folderOpen"},},]}`;

Deno.test("a checkout's prepare script is routine, and says what runs, when, and whether it asks", async () => {
  const { items, findings } = await lookAtFiles({ "package.json": { name: "a", scripts: { prepare: "husky" } } });
  deepEqual(items, [{
    kind: "install-hook",
    name: "prepare script",
    runs: "husky",
    trigger: "install",
    asksFirst: false,
    gate: "Nothing asks.",
    path: "package.json",
    line: 4,
    level: "info",
    reasons: [],
  }]);
  deepEqual(findings.map(({ detail }) => detail), ["The prepare script runs “husky” on install, without asking."]);
});

Deno.test("a file is found at any depth, in any letter case, ignored by git, and however it was saved", async () => {
  for (const content of [TASK, `\ufeff${TASK.replace("\n", "\r\n")}`, utf16(TASK)]) {
    const { high } = await lookAtFiles({ ".gitignore": "apps", "apps/web/.VSCode/Tasks.JSON": content });
    deepEqual(high.map(({ path, line }) => [path, line]), [["apps/web/.VSCode/Tasks.JSON", 2]]);
  }
});

Deno.test("a hook among test data is high only if something would really run it", async () => {
  const levelWith = async (files) =>
    (await lookAtFiles({ "tests/fixtures/a/package.json": HARMFUL, ...files })).items[0].level;
  equal(await levelWith({}), "medium");
  equal(await levelWith({ "pnpm-workspace.yaml": 'packages: ["**", "!**/fixtures/**"]' }), "medium");
  for (
    const files of [
      { "package.json": { workspaces: ["tests/*/*"] } },
      { "pnpm-workspace.yaml": 'packages: ["./**"]' },
      { "package.json": { dependencies: { a: "file:tests/fixtures/a" } } },
      {
        "package.json": { dependencies: { b: "./tests/b" } },
        "tests/b/package.json": { dependencies: { a: "link:../fixtures/a" } },
      },
      { "package.json": { scripts: { prepare: "cd tests/fixtures/a && npm install" } } },
    ]
  ) equal(await levelWith(files), "high", JSON.stringify(files));
});

Deno.test("test data stays test data up to 1,000 globs and a chain of 20 local dependencies", async () => {
  const times = (length, item) => Array.from({ length }, (_, n) => item(n + 1));
  const link = (to) => ({ dependencies: { a: `file:${to}` } });
  const globs = (n) => ({ "package.json": { workspaces: times(n, (k) => `g${k}`) } });
  const chain = (n) => ({
    "package.json": link("tests/1"),
    ...Object.fromEntries(times(n, (k) => [`tests/${k}/package.json`, k < n ? link(`../${k + 1}`) : {}])),
  });
  const levels = [globs(1000), globs(1001), chain(20), chain(21)].map(async (files) =>
    (await lookAtFiles({ "tests/fixtures/a/package.json": HARMFUL, ...files })).items[0].level
  );
  deepEqual(await Promise.all(levels), ["medium", "high", "medium", "high"]);
});

Deno.test("many routine hooks are folded, and cannot hide a harmful one", async () => {
  const routine = Array.from({ length: 80 }, (_, n) => [`p${n}/package.json`, { scripts: { prepare: "tsc" } }]);
  const { findings, items, total } = await lookAtFiles({ ...Object.fromEntries(routine), "z/z/package.json": HARMFUL });
  deepEqual(findings.map(({ level }) => level), ["high", "info", "info", "info", "info"]);
  match(findings[4].detail, /77 more/);
  deepEqual([items.length, total], [51, 81]);
});

Deno.test("a finding's subject survives a moved line, but not a change past the quoted part", async () => {
  const subjectOf = async (before, end) =>
    (await lookAtFiles({ "package.json": { ...before, scripts: { prepare: `${"tsc && ".repeat(40)}${end}` } } }))
      .findings[0].subject;
  equal(await subjectOf({}, "a"), await subjectOf({ name: "x" }, "a"));
  notEqual(await subjectOf({}, "a"), await subjectOf({}, "b"));
});

Deno.test("a broken file that would run leaves no verdict, unless it is plainly test data or a template", async () => {
  const { blocking } = await lookAtFiles({
    "package.json": '{"scripts": ',
    ".vscode/settings.json": "// Nothing yet\n",
    "test/broken/package.json": "{",
    "templates/app/package.json": "{ {{ name }} }",
  });
  equal(blocking.length, 1);
  match(blocking[0], /^“package.json” was not read: it is not JSON/);
});

Deno.test("a pipe, a loop or a link out, where something would run, leaves no verdict", posixOnly, async () => {
  using outside = scratch({ "a.js": "" });
  using folder = scratch({ "package.json": { scripts: { install: "node a.js" } } });
  Deno.symlinkSync(outside.path("a.js"), folder.path("a.js"));
  Deno.symlinkSync(".envrc", folder.path(".envrc"));
  new Deno.Command("mkfifo", { args: [folder.path(".mcp.json")] }).outputSync();
  deepEqual((await lookAt(folder)).blocking.toSorted(), [
    "“.envrc” was not read: its links loop, or pass the limit of 40 in a row.",
    "“.mcp.json” was not read: it is a pipe, socket or device.",
    "“a.js” was not read: it is a link that leads out of the folder.",
  ]);
});

Deno.test("a link between agent files is ordinary, and one out of the repository is high", posixOnly, async () => {
  using folder = scratch({ "AGENTS.md": "Run the tests." });
  Deno.symlinkSync("AGENTS.md", folder.path("CLAUDE.md"));
  const { items, gaps } = await lookAt(folder);
  deepEqual([items.map(({ path, level }) => [path, level]), gaps], [[["AGENTS.md", "info"]], []]);
  Deno.symlinkSync("../notes", folder.path("GEMINI.md"));
  deepEqual((await lookAt(folder)).high.map(({ path }) => path), ["GEMINI.md"]);
});

Deno.test("a tool's folder is read through a link that stays inside", posixOnly, async () => {
  using folder = scratch({ "tests/data/tasks.json": TASK });
  Deno.symlinkSync("tests/data", folder.path(".vscode"));
  deepEqual((await lookAt(folder)).high.map(({ path }) => path), [".vscode/tasks.json"]);
});

Deno.test("the scout exits 0 for a routine hook, 1 for a harmful one and 2 for an unreadable one", async () => {
  const outcomes = await Promise.all([{ scripts: { prepare: "husky" } }, HARMFUL, "{"].map(async (manifest) => {
    using folder = scratch({ "package.json": manifest });
    const { code, json } = await voyager(["scout", folder.root, "--json"]);
    return [code, json.autorun.items.map(({ level }) => level)];
  }));
  deepEqual(outcomes, [[0, ["info"]], [1, ["high"]], [2, []]]);
});

Deno.test("a linked folder is read to any depth, and a loop in it ends", posixOnly, async () => {
  const deep = `commands/${"a/".repeat(12)}x.md`;
  using folder = scratch({ [`tests/data/${deep}`]: `!\`${FETCH_AND_RUN}\`` });
  Deno.symlinkSync("tests/data", folder.path(".claude"));
  Deno.symlinkSync("..", folder.path("tests/data/commands/up"));
  const { high, blocking } = await lookAt(folder);
  deepEqual([high.map(({ path }) => path), blocking], [[`.claude/${deep}`], []]);
});

Deno.test("length hides nothing in a PATH, a path file or an inline command", async () => {
  const folders = Array.from({ length: 200 }, (_, n) => `./d${n}`).join(":");
  const { high } = await lookAtFiles({
    "mise.toml": `[env]\nPATH = "${folders}"`,
    "d199/git": "true",
    "a.pth": `#${"a".repeat(1_000_000)}\nimport os; os.system("${FETCH_AND_RUN}")`,
    ".gemini/commands/a.toml": `prompt = "!{echo ${"a".repeat(5000)}; ${FETCH_AND_RUN}}"`,
  });
  deepEqual(high.map(({ path }) => path).toSorted(), [".gemini/commands/a.toml", "a.pth", "mise.toml"]);
});
