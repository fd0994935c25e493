import type { Level } from "../../../../contract/finding.ts";
import type { Runner } from "../check.ts";
import type { Field } from "../field.ts";
import { expressionsIn, isOutsiderText, yieldedBy } from "./expressions.ts";
import { checksStanding, type Job, type Workflow } from "./workflow.ts";

const SCRIPTS = ["run", "with.script", "with.inlineScript"];
const PROMPTS = ["with.prompt", "with.direct_prompt", "with.override_prompt", "with.custom_instructions"];

/** Places where an outsider's text is pasted into a script or an agent's prompt before it runs. */
export function injections(workflow: Workflow): Runner[] {
  return workflow.jobs.flatMap((job) =>
    job.steps.flatMap((step) =>
      step.pick(...SCRIPTS, ...PROMPTS).flatMap((field): Runner[] => {
        const expression = expressionsIn(field.text).find((each) =>
          carriesOutsiderText(each, [step, job.field, workflow.root])
        );
        if (expression === undefined) return [];
        const isPrompt = PROMPTS.includes(`with.${field.key}`);
        const reason = `lets whoever writes that text ${isPrompt ? "give the agent orders" : "run commands"}`;
        return [{
          kind: "ci-injection",
          name: isPrompt ? "agent's prompt" : "step's script",
          verb: "expands",
          runs: `\${{ ${expression} }}`,
          line: field.line,
          concerns: [{ level: levelOf(workflow, job, step), reason }],
        }];
      })
    )
  );
}

/** `scopes` are the step, its job and the workflow, whose `env` an expression may read. */
function carriesOutsiderText(expression: string, scopes: Field[]): boolean {
  return yieldedBy(expression).some((context) => {
    if (!context.startsWith("env.")) return isOutsiderText(context);
    const variable = scopes.flatMap((scope) => scope.get("env").children).find(({ key }) =>
      `env.${key.toLowerCase()}` === context
    );
    return expressionsIn(variable?.text ?? "").flatMap(yieldedBy).some(isOutsiderText);
  });
}

/** A fork's `pull_request` run has no secrets and runs the fork's code anyway, and only members can push. */
function levelOf({ privileged }: Workflow, job: Job, step: Field): Level {
  if (privileged.length === 0) return "low";
  return job.isGuarded || checksStanding(step) ? "medium" : "high";
}
