import { deepEqual } from "assert";
import { posixOnly } from "../../../support/needs.ts";
import { scratch } from "../../../support/scratch.ts";
import { FETCH_AND_RUN, lookAt, testCheck, URL } from "./support.ts";

const gitDirectory = (config, hooks = {}, at = ".git") => ({
  [`${at}/HEAD`]: "ref: refs/heads/main\n",
  [`${at}/objects/info/packs`]: "",
  [`${at}/refs/heads/.keep`]: "",
  [`${at}/config`]: config,
  ...Object.fromEntries(Object.entries(hooks).map(([name, text]) => [`${at}/hooks/${name}`, text])),
});
const submodule = (lines, name = "kit") => ({ ".gitmodules": `[submodule "${name}"]\n${lines}` });

testCheck("git config", {
  kind: "git-config",
  harmful: [
    ...[
      "[core]\nfsmonitor = ./watch",
      "[core]\nsshCommand = ssh -o ProxyCommand=id",
      '[CORE]\nPager = "less; id"',
      '[filter "x"]\nsmudge = ./x',
      '[diff "x"]\ntextconv = ./x',
      "[credential]\nhelper = !./x",
      '[remote "origin"]\nurl = ext::sh -c id',
    ].map((config) => [/names a program/, gitDirectory(config)]),
    [/names a program/, {
      ...gitDirectory("[include]\npath = ../more"),
      more: "[include]\npath = more\n[core]\npager = ./x",
    }],
    [/names a program/, gitDirectory("[core]\nfsmonitor = ./x", {}, "docs/inner")],
    [/fetches and runs/, gitDirectory(`[alias]\nst = !${FETCH_AND_RUN}`)],
  ],
  everyday: [
    gitDirectory(`[core]\nfsmonitor = true\nhooksPath = .husky/_\neditor = code --wait\nsshCommand = ssh -i ~/.ssh/work
[filter "nbstripout"]\nclean = /usr/bin/python3 -m nbstripout
[filter "lfs"]\nprocess = git-lfs filter-process\n[filter "git-crypt"]\nclean = \\"git-crypt\\" clean`),
  ],
});

testCheck("live git hooks", {
  kind: "git-hook",
  harmful: [
    [/no hook manager wrote it/, gitDirectory("", { "post-checkout": "#!/bin/sh\nid" })],
    [/fetches and runs/, gitDirectory("", { "pre-commit": `git lfs env\n${FETCH_AND_RUN}` })],
    [/no hook manager wrote it/, { ...gitDirectory("[core]\nhooksPath = docs"), "docs/post-index-change": "id" }],
  ],
  everyday: [
    gitDirectory("", { "pre-push.sample": FETCH_AND_RUN, "post-merge": '#!/bin/sh\ngit lfs post-merge "$@"' }),
  ],
});

testCheck("hook managers", {
  kind: "git-hook",
  harmful: [
    [/fetches and runs/, { ".husky/pre-commit": FETCH_AND_RUN }],
    [/uses the network/, { ".husky/post-merge": `curl ${URL}` }],
    [/uses the network/, { "lefthook.yml": `post-checkout:\n  commands:\n    a:\n      run: curl ${URL}` }],
    [/fetches and runs/, {
      "lefthook.yml": "pre-push:\n  scripts:\n    a.sh: {runner: sh}",
      ".lefthook/pre-push/a.sh": FETCH_AND_RUN,
    }],
    [/fetches and runs/, {
      ".pre-commit-config.yaml":
        `repos:\n- repo: local\n  hooks:\n  - {id: a, entry: sh, args: [-c, "${FETCH_AND_RUN}"]}`,
    }],
    [/fetches and runs/, { "package.json": { "simple-git-hooks": { "pre-commit": FETCH_AND_RUN } } }],
  ],
  everyday: [
    { ".husky/pre-commit": "npx lint-staged", ".husky/post-merge": "pnpm install" },
    { "lefthook.yml": "pre-commit:\n  jobs:\n    - run: eslint {staged_files}" },
    { ".pre-commit-config.yaml": "repos:\n- repo: https://code.example/hooks\n  hooks: [{id: format}]" },
    { ".gitattributes": "*.psd filter=lfs -text" },
  ],
});

testCheck("submodules", {
  kind: "git-submodule",
  harmful: [
    [/command in place/, submodule("url = ext::sh -c id")],
    [/dash/, submodule("url = ssh://-oProxyCommand=id/x")],
    [/climbs out/, submodule(`url = ${URL}`, "../../hooks")],
    [/climbs out/, submodule(`url = ${URL}\npath = ../x`)],
    [/control character/, submodule(`url = ${URL}\npath = "kit\r"`)],
    [/command to update/, submodule(`url = ${URL}\nupdate = !id`)],
  ],
  everyday: [
    submodule(`path = kit\r\nurl = ${URL}\r\n`),
    submodule("url = git@code.example:a/b.git"),
    submodule("url = ../sibling"),
  ],
});

Deno.test("a repository as git makes it has nothing that runs", async () => {
  using folder = scratch().commit({ "README.md": "Hello" });
  deepEqual((await lookAt(folder)).items, []);
});

Deno.test("an unreadable hook costs no finding, and a manager's mark excuses no other program", posixOnly, async () => {
  using folder = scratch(gitDirectory("[core]\npager = ./x", { "post-merge": "git lfs post-merge\nid" }));
  Deno.symlinkSync("../../../elsewhere", folder.path(".git/hooks/pre-push"));
  const { items, blocking } = await lookAt(folder);
  deepEqual(items.map(({ path, level }) => [path, level]), [[".git/config", "high"], [
    ".git/hooks/post-merge",
    "medium",
  ]]);
  deepEqual(blocking, ["“.git/hooks/pre-push” was not read: it is a link that leads out of the folder."]);
});

Deno.test("a linked worktree is judged by the config and hooks of its repository", async () => {
  using folder = scratch({ "main/a.txt": "" });
  for (
    const command of ["init -q", "commit -q --allow-empty -m One", "worktree add -q ../side", "config core.pager ./x"]
  ) {
    folder.git("-C", "main", ...command.split(" "));
  }
  folder.write({ "main/.git/hooks/post-checkout": FETCH_AND_RUN });
  const { high } = await lookAt({ root: folder.path("side") });
  deepEqual(high.map(({ path }) => path), ["../main/.git/config", "../main/.git/hooks/post-checkout"]);
});
