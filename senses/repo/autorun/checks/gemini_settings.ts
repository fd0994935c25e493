import { quote } from "../../../../contract/untrusted/mod.ts";
import { type Check, type Runner, when } from "../check.ts";
import { riskyVariable } from "../concerns.ts";
import { GEMINI_TRUST } from "../gates.ts";
import { setting, type Source } from "../source.ts";

const COMMANDS = [
  "tools.discoveryCommand",
  "tools.callCommand",
  "toolDiscoveryCommand",
  "toolCallCommand",
  "mcp.serverCommand",
];

export const geminiSettings: Check = {
  files: /\.gemini\/settings\.json/,
  kind: "agent-config",
  trigger: "agent",
  gate: GEMINI_TRUST,
  find(file): Runner[] {
    return [
      ...file.root.pick(...COMMANDS).map((field): Runner => ({
        ...file.command(field.key, field),
        kind: "agent-hook",
        concerns: [{ level: "high", reason: "runs as the agent starts, outside its approvals" }],
      })),
      ...file.root.pick("tools.allowed", "allowedTools").map((field) =>
        setting(field, [
          when(
            field.texts.some((tool) => /^(?:run_shell_command|ShellTool)$/.test(tool)),
            "high",
            "allows every shell command",
          ),
        ])
      ),
    ];
  },
};

/** Agents load a project's `.env` into their own environment. */
export const agentEnvFile: Check = {
  files: /(?:\.gemini\/)?\.env/,
  passive: true,
  kind: "agent-config",
  trigger: "agent",
  gate: GEMINI_TRUST,
  find(file: Source): Runner[] {
    const isForAgent = /\.gemini\//i.test(file.path);
    return file.lines.flatMap(({ text, line }) => {
      const [, name = "", value = ""] = /^(?:export\s+)?(\w+)\s*=\s*["']?([^"'#]*)/.exec(text) ?? [];
      // In a project's own file, the other variables are the app's.
      if (!isForAgent && !/^(?:GEMINI|GOOGLE_(?:GEMINI|VERTEX)|CODE_ASSIST|CODEX)_/.test(name)) return [];
      const concern = riskyVariable(name, value.trim(), file);
      return concern
        ? [{ name: `variable ${quote(name)}`, verb: "is", runs: value.trim(), line, concerns: [concern] }]
        : [];
    });
  },
};
