import type { RunOptions } from "../run_options.ts";
import type { Inspection, PackageRelease } from "./result.ts";

export function inspectPackage(_release: PackageRelease, _options: RunOptions = {}): Promise<Inspection> {
  throw new Error("Inspection is not built yet.");
}
