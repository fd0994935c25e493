import { deepEqual } from "assert";
import { fit } from "../../../agent/mcp/fit.ts";

Deno.test("a list that does not fit is left out and counted, and never shown as empty", () => {
  const omitted = {};
  const fitted = fit({ none: [], findings: [{ detail: "x".repeat(500) }] }, 200, "", omitted);
  deepEqual([fitted, omitted], [{ none: [] }, { findings: 1 }]);
});
