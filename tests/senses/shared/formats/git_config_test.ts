import { deepEqual } from "assert";
import { parseGitConfig } from "../../../../senses/shared/formats/git_config.ts";
import { scratch } from "../../../support/scratch.ts";

const CONFIG = String.raw`# A comment
[Core] fsMonitor = "run ; it" # not this
	bare
	pager = less \
 -R ; nor this
[filter "My \"x\".y"]clean=a\tb\\c "  d " e
[Old.Style]
	empty =
[a][b] c = "x"y
`;

Deno.test("a git config reads as git reads it, with its lines", () => {
  using folder = scratch({ config: CONFIG });
  const byGit = folder.git("config", "--file", "config", "--list", "-z").match(/[^\0]+/g)
    .map((setting) => (setting.includes("\n") ? setting : `${setting}\ntrue`));
  const settings = parseGitConfig(CONFIG);
  deepEqual(settings.map(({ key, value }) => `${key}\n${value}`), byGit);
  deepEqual(settings.map(({ line }) => line), [2, 3, 4, 6, 8, 9]);
});

Deno.test("a line that git would refuse hides no other", () => {
  deepEqual(parseGitConfig("[core]\n!!\n[broken\npager = x"), [{ key: "core.pager", value: "x", line: 4 }]);
});
