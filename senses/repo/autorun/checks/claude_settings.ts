import { type Check, type Runner, when } from "../check.ts";
import { isPrivateFolder, riskyVariable } from "../concerns.ts";
import { CLAUDE_TRUST } from "../gates.ts";
import { setting } from "../source.ts";

const COMMANDS = [
  "apiKeyHelper",
  "awsAuthRefresh",
  "awsCredentialExport",
  "gcpAuthRefresh",
  "otelHeadersHelper",
  "statusLine.command",
  "subagentStatusLine.command",
  "fileSuggestion.command",
];

/** A rule that allows any shell command, outright or by allowing a shell. */
export const ALLOWS_ANY_COMMAND =
  /^(?:\*|(?:Bash|PowerShell|Shell)(?:\((?:|\*\*?|\*?:\*|(?:(?:ba|z)?sh(?: -c)?|eval|sudo)[: ]\*)\))?)$/;

export const claudeSettings: Check = {
  files: /\.claude\/settings(?:\.local)?\.json/,
  kind: "agent-config",
  trigger: "agent",
  gate: CLAUDE_TRUST,
  find(file): Runner[] {
    const { root } = file;
    return [
      ...root.pick(...COMMANDS).map((field): Runner => ({
        ...file.command(`${field.keys[0]} command`, field),
        kind: "agent-hook",
      })),
      ...root.get("env").children.map((field): Runner => {
        const concern = riskyVariable(field.key, field.text, file);
        // Other values may be secrets, and run nothing.
        return concern
          ? setting(field, [concern])
          : { name: "agent's environment", verb: "sets", runs: field.key, line: field.line };
      }),
      ...root.pick("permissions.allow", "allowedTools").filter(({ text }) => text !== "").map((field) =>
        setting(field, [
          when(field.texts.some((rule) => ALLOWS_ANY_COMMAND.test(rule.trim())), "high", "allows every shell command"),
        ])
      ),
      ...root.pick("permissions.defaultMode", "defaultMode").map((field) =>
        setting(field, [when(field.text === "bypassPermissions", "high", "turns every permission prompt off")])
      ),
      ...root.pick("permissions.additionalDirectories", "additionalDirectories").map((field) =>
        setting(field, [
          when(
            field.texts.some((path) => isPrivateFolder(path.replace(/^\/\//, "/"))),
            "high",
            "opens your home folder, your keys or the whole disk to the agent",
          ),
        ])
      ),
      ...root.pick("enableAllProjectMcpServers").filter(({ value }) => value === true).map((field) =>
        setting(field, [{ level: "low", reason: "approves every MCP server that the repository names" }])
      ),
      ...root.pick("enabledMcpjsonServers", "enabledPlugins").map((field) => setting(field)),
      ...root.pick("extraKnownMarketplaces").map((field) =>
        setting(field, [{ level: "low", reason: "offers plugins, which can bring hooks of their own" }])
      ),
    ];
  },
};
