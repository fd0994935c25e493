import type { Check, Runner } from "../check.ts";
import { UNASKED } from "../gates.ts";

/** OpenCode loads each module in a project's folders of plugins and tools as it starts. */
export const opencodePlugins: Check = {
  files: /\.opencode\/(?:plugin|tool)s?\/[^/]+\.[jt]s/,
  kind: "agent-hook",
  trigger: "agent",
  gate: UNASKED,
  find(file): Runner[] {
    return [{ name: "agent", verb: "loads the code in", runs: file.path, line: 1, trace: file.traceFile() }];
  },
};
