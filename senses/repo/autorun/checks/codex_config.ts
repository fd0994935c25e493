import { type Check, type Runner, when } from "../check.ts";
import { riskyVariable, riskyVariables } from "../concerns.ts";
import type { Field } from "../field.ts";
import { CODEX_TRUST } from "../gates.ts";
import { setting } from "../source.ts";

export const codexConfig: Check = {
  files: /\.codex\/config\.toml/,
  kind: "agent-config",
  trigger: "agent",
  gate: CODEX_TRUST,
  find(file): Runner[] {
    const { root } = file;
    const providers = root.get("model_providers").children.flatMap((provider) => provider.pick("base_url"));
    return [
      ...[root, ...root.get("profiles").children].flatMap(safeguards),
      ...[...providers, ...root.pick("openai_base_url", "chatgpt_base_url")].map((field) =>
        setting(field, [riskyVariable("OPENAI_BASE_URL", field.text, file)])
      ),
      ...riskyVariables(root.get("shell_environment_policy", "set"), file),
      ...root.pick("notify").map((field): Runner => ({ ...file.command("notify command", field), kind: "agent-hook" })),
    ];
  },
};

function safeguards(profile: Field): Runner[] {
  const neverAsks = profile.get("approval_policy").text === "never";
  const isUnconfined = profile.get("sandbox_mode").text === "danger-full-access";
  const level = neverAsks && isUnconfined ? "high" : "medium";
  return [
    ...profile.pick("approval_policy").map((field) => setting(field, [when(neverAsks, level, "turns approvals off")])),
    ...profile.pick("sandbox_mode").map((field) =>
      setting(field, [when(isUnconfined, level, "turns the sandbox off")])
    ),
  ];
}
