import { deepEqual } from "assert";
import { read } from "./support.ts";

Deno.test("a workspace's globs decide which packages are its own, and not the registry's", async () => {
  const { members, lines } = await read({
    "package.json": { workspaces: ["{apps,libs}/*", "!**/test/**"] },
    "apps/web/package.json": { name: "web", dependencies: { ui: "*", probe: "*" } },
    "libs/ui/package.json": { name: "ui" },
    "libs/test/package.json": { name: "probe" },
  });
  deepEqual(members.map(({ name }) => name), ["web", "ui"]);
  deepEqual(lines, ["probe (*) direct", "ui (*) path direct"]);
});

Deno.test("a version that Maven or Gradle resolves is a range", async () => {
  const dependency = (name, version) =>
    `<dependency><groupId>g</groupId><artifactId>${name}</artifactId><version>${version}</version></dependency>`;
  const { packages } = await read({
    "pom.xml": `<project><dependencies>${dependency("a", "LATEST")}${dependency("b", "1.0")}</dependencies></project>`,
    "gradle/libs.versions.toml": '[libraries]\nc = "g:c:1.+"\nd = { module = "g:d", version = "latest.release" }',
    "build.gradle": "implementation 'g:e:2.+'\nimplementation \"g:f:$fVersion\"\nimplementation 'g:h:[1,2)'",
  });
  deepEqual(Object.fromEntries(packages.map(({ name, version, range }) => [name, [version, range]])), {
    "g:a": [undefined, ""],
    "g:b": ["1.0", undefined],
    "g:c": [undefined, "1.+"],
    "g:d": [undefined, ""],
    "g:e": [undefined, "2.+"],
    "g:f": [undefined, undefined],
    "g:h": [undefined, "[1,2)"],
  });
});
