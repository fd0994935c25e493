import { deepEqual, equal, match } from "assert";
import { join } from "path";
import { voyager } from "./support/cli.ts";
import { posixOnly } from "./support/needs.ts";
import { HEALTHY } from "./support/samples.ts";
import { scratch } from "./support/scratch.ts";

function snapshot(path) {
  const { isDirectory, isFile, mtime, mode } = Deno.lstatSync(path);
  const inside = isDirectory
    ? Array.from(Deno.readDirSync(path)).flatMap(({ name }) => snapshot(join(path, name)))
    : [];
  return [[path, mtime, mode, isFile && Deno.readFileSync(path).toHex()].join(), ...inside].sort();
}

for (const VOYAGER_NO_BWRAP of ["", "1"]) {
  Deno.test(
    `nothing that a target names is run, and nothing in it changes${VOYAGER_NO_BWRAP && ", without bubblewrap"}`,
    posixOnly,
    async () => {
      using place = scratch();
      // The comma makes the sense start inside the target, where Deno would look for config.
      const [root, marker] = [place.path("a,b"), place.path("marker")];
      const write = `try { (await import("node:fs")).writeFileSync(${
        JSON.stringify(marker)
      }, ""); } finally { Deno.exit(9); }`;
      const parsers = ["zod", "js-yaml", "@exodus/bytes"];
      place.write(Object.fromEntries(
        Object.entries({
          ...HEALTHY,
          "mark.sh": `#!/bin/sh\ntouch '${marker}'\n`,
          "mark.js": write,
          "deno.json": {
            imports: Object.fromEntries(parsers.map((name) => [name, "./mark.js"])),
            nodeModulesDir: "auto",
          },
          ".gitattributes": "* diff=mark filter=mark\n",
          ...Object.fromEntries(parsers.flatMap((name) => [
            [`node_modules/${name}/package.json`, { name, version: "1.0.0", type: "module", main: "index.js" }],
            [`node_modules/${name}/index.js`, write],
          ])),
        }).map(([name, content]) => [`a,b/${name}`, content]),
      ));
      Deno.chmodSync(join(root, "mark.sh"), 0o755);
      const git = (...args) => place.git("-C", root, ...args);
      for (const args of [["init", "-q"], ["add", "-A"], ["commit", "-qm", "Start"]]) git(...args);
      for (const key of ["core.fsmonitor", "core.pager", "diff.mark.textconv", "filter.mark.clean"]) {
        git("config", key, join(root, "mark.sh"));
      }

      const before = snapshot(root);
      const { json } = await voyager(["mission", "audit", "--repo", ".", "--history", "--offline", "--json"], {
        cwd: root,
        env: { VOYAGER_NO_BWRAP },
      });
      equal(json.state.satisfied, true);
      match(JSON.stringify(json.claims[0].findings), /fsmonitor/);
      deepEqual([
        snapshot(root),
        Array.from(Deno.readDirSync(place.root), ({ name }) => name),
      ], [before, ["a,b"]]);

      // The trap is a live one: git itself springs it.
      git("status");
      equal(Deno.statSync(marker).isFile, true);
    },
  );
}
