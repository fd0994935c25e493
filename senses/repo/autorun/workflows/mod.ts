import { quote } from "../../../../contract/untrusted/mod.ts";
import { joinInside } from "../../../shared/red_flags/paths.ts";
import type { Check, Runner } from "../check.ts";
import { IN_CI } from "../gates.ts";
import type { Source } from "../source.ts";
import { untrustedCheckouts } from "./checkout.ts";
import { openRunners, secretDumps, unpinnedActions } from "./exposure.ts";
import { injections } from "./injection.ts";
import { type Workflow, workflowOf } from "./workflow.ts";

const AUDITS = [presence, flaggedSteps, untrustedCheckouts, injections, secretDumps, openRunners, unpinnedActions];

/** GitHub Actions workflows, those of forges that copy them, and a repository's own composite actions. */
export const workflows: Check = {
  files: /\.(?:github|gitea|forgejo)\/(?:workflows\/[^/]+|actions\/.+\/action)\.ya?ml/,
  kind: "ci-workflow",
  trigger: "ci",
  gate: IN_CI,
  find(file): Runner[] {
    const workflow = workflowOf(file.root);
    return AUDITS.flatMap((audit) => audit(workflow, file));
  },
};

function presence({ root, events, privileged }: Workflow, file: Source): Runner[] {
  if (events.length === 0) return [];
  const runner: Runner = { name: "workflow", verb: "runs on", runs: events.join(", "), line: root.get("on").line };
  if (file.name.startsWith("copilot-setup-steps.")) {
    return [{ ...runner, name: "cloud agent's set-up workflow", trigger: "agent" }];
  }
  if (privileged.length === 0) return [runner];
  const reason = `has the repository's secrets when an outsider raises ${privileged.join(" or ")}`;
  return [{ ...runner, kind: "ci-privileged-trigger", concerns: [{ level: "info", reason }] }];
}

/** Steps are what a workflow is for, so only those with a red flag, or that could not be followed, are listed. */
function flaggedSteps({ jobs }: Workflow, file: Source): Runner[] {
  return jobs.flatMap(({ field, steps }) =>
    steps.filter((step) => step.get("run").exists).flatMap((step): Runner[] => {
      const shell = step.get("shell").text || field.get("defaults", "run", "shell").text;
      const isPowerShell = shell ? /^(?:pwsh|powershell)/.test(shell) : /^windows/.test(field.get("runs-on").text);
      const language = isPowerShell ? "powershell" : shell.startsWith("python") ? "python" : "shell";
      const folder = joinInside(file.project, step.get("working-directory").text) ?? file.project;
      const runs = step.get("run").text;
      const script = runs.replace(/\$\{\{ *secrets\.(\w+) *\}\}/g, "$${$1}").replace(
        /\$\{\{[^}]{0,500}\}\}/g,
        "$$EXPRESSION",
      );
      const trace = file.trace(script, { folder, language, imports: 0 });
      const isWhole = trace.unread.length === 0 && !trace.cutShort;
      if (isWhole && trace.flags.every(({ kind }) => kind === "writes-outside")) return [];
      return [{ name: `job ${quote(field.key)}`, runs, line: step.get("run").line, trace, offHost: true }];
    })
  );
}
