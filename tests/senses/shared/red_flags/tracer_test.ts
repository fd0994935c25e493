import { deepEqual, equal, match } from "assert";
import { Tracer } from "../../../../senses/shared/red_flags/mod.ts";
import { fetchAndRun } from "../../../support/samples.ts";

const traced = (command, files) => new Tracer((path) => files[path]).command(command);

Deno.test("a Deno task is followed in a config with comments, under either name", () => {
  const config = `{\n  // Run once.\n  "tasks": { "setup": "${fetchAndRun()}", },\n}`;
  for (const name of ["deno.json", "deno.jsonc"]) {
    deepEqual(traced("deno task setup", { [name]: config }).flags.map(({ path }) => path), [name]);
  }
});

Deno.test("a manifest that nests past the limit is unread, and one that is not JSON runs nothing", () => {
  const deep = `{"scripts": {"setup": "true"}, "x": ${"[".repeat(300)}${"]".repeat(300)}}`;
  match(traced("npm run setup", { "package.json": deep }).unread[0].cause, /deeper than the limit/);
  equal(traced("npm run setup", { "package.json": "{" }).unread.length, 0);
});
