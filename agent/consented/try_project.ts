import type { Target } from "../repository/target.ts";
import type { RunOptions } from "../run_options.ts";
import type { Trial } from "./result.ts";

export interface TrialRequest {
  label: string;
  install?: boolean;
  exec?: boolean;
  testCommand?: string | null;
}

export function tryProject(_target: Target, _request: TrialRequest, _options: RunOptions = {}): Promise<Trial> {
  throw new Error("The consented steps are not built yet.");
}
