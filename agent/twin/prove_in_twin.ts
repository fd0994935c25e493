import type { PackageRelease } from "../inspect/result.ts";
import type { RunOptions } from "../run_options.ts";
import type { Twin } from "./result.ts";

export function proveInTwin(_release: PackageRelease, _options: RunOptions = {}): Promise<Twin> {
  throw new Error("The twin is not built yet.");
}
