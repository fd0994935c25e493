import { deepEqual, equal } from "assert";
import { voyager } from "../../support/cli.ts";
import { advisory, osvExport } from "../../support/osv.ts";
import { scratch } from "../../support/scratch.ts";

Deno.test("an offline mission vets against the exports in VOYAGER_OSV_DB, as it does with --osv-db", async () => {
  using repo = scratch({ "package.json": { dependencies: { padder: "1.0.0" } } });
  using database = scratch({ "npm/all.zip": osvExport([advisory({ id: "MAL-2024-1", name: "padder" })]) });
  const env = { VOYAGER_OSV_DB: database.root };
  const { code, json } = await voyager(["mission", "audit", "--repo", repo.root, "--offline", "--json"], { env });
  equal(code, 1);
  const high = json.claims.flatMap(({ findings }) => findings).filter(({ level }) => level === "high");
  deepEqual(high.map(({ kind }) => kind), ["malicious-package"]);
});
