import pLimit from "p-limit";
import { serve } from "../../shared/serve.ts";
import type { LookUpReply, LookUpRequest } from "./declaration.ts";

const AT_ONCE = 12;

await serve<LookUpRequest, LookUpReply>(async ({ ecosystem, wanted, python = "3" }) => {
  const { manifestsOf } = ecosystem === "npm" ? await import("./npm.ts") : await import("./pypi.ts");
  const manifests: LookUpReply["manifests"] = wanted.map(() => null);
  // One question for each name, whose long answer is dropped before the next.
  const byName = Map.groupBy(wanted.keys(), (index) => wanted[index].name);
  await pLimit(AT_ONCE).map(byName.values(), async (indexes) => {
    const asked = indexes.map((index) => wanted[index]);
    const found = await manifestsOf(asked, asked[0].registry, python);
    indexes.forEach((index, position) => manifests[index] = found[position]);
  });
  return { manifests };
});
