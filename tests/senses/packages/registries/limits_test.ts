import { deepEqual, equal, match } from "assert";
import { npmRegistry } from "../../../support/npm_registry.ts";
import { look } from "../look.ts";

Deno.test("a name may have 300 characters, and not 301", async () => {
  const name = "a".repeat(300);
  await using server = npmRegistry({ [name]: { versions: { "1.0.0": {} } } });
  equal((await look(server, "npm", name)).version, "1.0.0");
  match((await look(server, "npm", `${name}a`)).error, /limit of 300 characters/);
});

Deno.test("the 1,000 nearest releases are candidates to stand in", async () => {
  const versions = Object.fromEntries(Array.from({ length: 1002 }, (_, patch) => [`1.0.${patch}`, {}]));
  await using server = npmRegistry({ kit: { versions } });
  equal((await look(server, "npm", "kit", "1.0.0")).identity.alternatives.at(-1), "1.0.1000");
});

Deno.test("a long install script that changes only at its end has changed", async () => {
  const running = (last) => ({ scripts: { install: `${"true; ".repeat(1000)}${last}` } });
  await using server = npmRegistry({
    kit: { versions: { "1.0.0": running("a"), "1.0.1": running("a"), "1.0.2": running("b") } },
  });
  deepEqual((await look(server, "npm", "kit", "1.0.1")).kinds, ["package-install-script"]);
  deepEqual((await look(server, "npm", "kit", "1.0.2")).kinds, ["new-install-script"]);
});
