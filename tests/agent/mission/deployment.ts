// Run inside a test's network namespace: it starts the loopback services there, then runs one mission.
import { voyager } from "../../support/cli.ts";
import { npmRegistry } from "../../support/npm_registry.ts";
import { advisory, osv } from "../../support/osv.ts";

await using registry = npmRegistry({
  widgets: { versions: { "1.0.0": { license: "MIT" } } },
  jquery: { versions: { "3.4.1": { license: "MIT" }, "3.7.1": { license: "MIT" } } },
  lodash: { versions: { "4.17.20": { license: "MIT" }, "4.17.21": { license: "MIT" } } },
});
await using advisories = osv([
  advisory({ id: "GHSA-test-0001", name: "jquery", fixed: "3.5.0", severity: "MODERATE" }),
]);
const { stdout, stderr, code } = await voyager(Deno.args, {
  env: { VOYAGER_NPM_URL: registry.url, VOYAGER_OSV_URL: advisories.url },
});
console.log(JSON.stringify({ stdout, stderr, code }));
