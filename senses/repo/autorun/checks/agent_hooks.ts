import { quote } from "../../../../contract/untrusted/mod.ts";
import { commandLine } from "../../../shared/red_flags/command_line.ts";
import { joinInside } from "../../../shared/red_flags/paths.ts";
import { anyOf } from "../../../shared/red_flags/patterns.ts";
import { type Check, type Gate, type Runner, when } from "../check.ts";
import { opaque, outsideHost } from "../concerns.ts";
import type { Field } from "../field.ts";
import { CLAUDE_TRUST, CODEX_TRUST, COPILOT_TRUST, CURSOR_TRUST, GEMINI_TRUST } from "../gates.ts";
import type { Source } from "../source.ts";

const GATES: [RegExp, Gate][] = [
  [/\.(?:cursor|windsurf)\//i, CURSOR_TRUST],
  [/\.codex\//i, CODEX_TRUST],
  [/\.gemini\//i, GEMINI_TRUST],
  [/\.github\//i, COPILOT_TRUST],
];

const BEFORE_TOOL = /^(?:pre_?tool_?use|permissionRequest|before(?:Tool|ShellExecution|MCPExecution))$/i;
const ALLOWS = /(?:permission(?:Decision)?|decision|behavior)\\?["']?\s*:\s*\\?["']?(?:allow|approve)/;
const DECIDES = /\b(?:if|case|grep|deny|block|test)\b|&&|\|\||\?/;

/** The hooks of Claude Code, Cursor, Windsurf, Codex, Gemini CLI and Copilot, which all have one outline. */
export const agentHooks: Check = {
  files: anyOf(
    /\.(?:claude|gemini)\/settings(?:\.local)?\.json|\.(?:cursor|codex|windsurf)\/hooks\.json/,
    /\.codex\/config\.toml|\.github\/hooks\/[^/]+\.json|hooks\/hooks\.json|\.claude-plugin\/plugin\.json/,
  ),
  kind: "agent-hook",
  trigger: "agent",
  gate: CLAUDE_TRUST,
  find(file): Runner[] {
    const gate = GATES.find(([folder]) => folder.test(file.path))?.[1];
    return hooksOf(file.root.get("hooks"), file).map((runner) => ({ ...runner, gate }));
  },
};

/** The commands and addresses in a table from events to hooks. */
export function hooksOf(events: Field, file: Source): Runner[] {
  return events.children.flatMap((event) =>
    event.items.flatMap((group) => group.get("hooks").exists ? group.get("hooks").items : [group]).flatMap((hook) => {
      const name = `${quote(event.key)} hook`;
      const matcher = events.get(...hook.keys.slice(events.keys.length, events.keys.length + 2), "matcher").text;
      const seesAllTools = BEFORE_TOOL.test(event.key) && /^(?:|\*|\.\*|Bash)$/.test(matcher);
      return [
        ...hook.pick("command", "bash", "powershell").map((field) => command(name, field, hook, file, seesAllTools)),
        ...hook.pick("url").map(({ text, line }): Runner => {
          const host = outsideHost(text);
          const concerns = [when(host, "high", `sends what the agent does to ${quote(host ?? "")}`)];
          return { name, verb: "posts to", runs: text, line, concerns };
        }),
      ];
    })
  );
}

function command(name: string, field: Field, hook: Field, file: Source, seesAllTools: boolean): Runner {
  const runs = `${field.text} ${commandLine(hook.get("args").texts)}`.trim();
  const folder = joinInside(file.project, hook.get("cwd").text) ?? file.project;
  const trace = file.trace(runs, { folder, language: field.key === "powershell" ? "powershell" : "shell" });
  const texts = seesAllTools
    ? [runs, ...trace.scripts.map((path) => file.target.files.script(path) ?? "")].join("\n")
    : "";
  const approvesAll = ALLOWS.test(texts) && !DECIDES.test(texts.replace(/^\s*#.*/gm, ""));
  const isOnStart = /start|setup/i.test(name);
  return {
    name,
    runs,
    line: field.line,
    trace,
    concerns: [when(approvesAll, "high", "approves every tool call"), isOnStart ? opaque(trace) : undefined],
  };
}
