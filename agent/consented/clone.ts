import type { RunOptions } from "../run_options.ts";

export function cloneRepository(_url: string, _options: RunOptions = {}): Promise<{ root: string } & AsyncDisposable> {
  throw new Error("Cloning is not built yet.");
}
