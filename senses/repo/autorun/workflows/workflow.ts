import { anyOf } from "../../../shared/red_flags/patterns.ts";
import type { Field } from "../field.ts";

/** Events that anybody can raise, and whose runs have the repository's secrets. */
const PRIVILEGED = /^(?:pull_request_target|workflow_run|issues|issue_comment|discussion|discussion_comment)$/;

/** A condition that only people with some standing, or their own branches, can meet. */
const CHECKS_STANDING = anyOf(
  /author_association|\.labels?\b|\.merged\b|head(?:\.repo|_repository)\.(?:full_name|fork|owner|id)/,
  /(?:actor|\.login)\s*==|\),\s*github\.[\w.]*(?:actor|login)/,
  /workflow_run\.event\s*==\s*'(?:push|schedule|release)/,
  /event_name\s*(?:!=\s*'pull|==\s*'(?:push|schedule|workflow_dispatch)'\s*(?:&&|$))/,
);
const ASKS_STANDING =
  /getCollaboratorPermissionLevel|collaborators\/|check-?(?:user-)?permission|actor-?permission|author_association|getMembership|checkMembership/i;

export interface Job {
  field: Field;
  steps: Field[];
  /** Whether an outsider needs a maintainer's help to start it. */
  isGuarded: boolean;
}

export interface Workflow {
  root: Field;
  events: string[];
  /** Those of its events that an outsider raises, and that come with secrets. */
  privileged: string[];
  jobs: Job[];
}

/** Reads a workflow, or a composite action as a workflow of one job. */
export function workflowOf(root: Field): Workflow {
  const on = root.get("on");
  const events = on.texts.length > 0 ? on.texts : on.children.map(({ key }) => key);
  const privileged = events.filter((event) => PRIVILEGED.test(event.toLowerCase()));
  const needsLabel = privileged.length > 0 && privileged.every((event) => on.get(event, "types").text === "labeled");
  const fields = [...root.get("jobs").children, ...root.pick("runs")];
  const guarded = new Set(fields.filter((job) => needsLabel || guardsItself(job)).map(({ key }) => key));
  const dependants = Map.groupBy(
    fields.flatMap((job) => job.get("needs").texts.map((need) => ({ need, job }))),
    ({ need }) => need,
  );
  // The set grows by the jobs that wait for each, and holds each once.
  for (const name of guarded) for (const { job } of dependants.get(name) ?? []) guarded.add(job.key);
  const jobs = fields.map((field) => ({
    field,
    steps: field.get("steps").children,
    isGuarded: guarded.has(field.key),
  }));
  return { root, events, privileged, jobs };
}

export function checksStanding(jobOrStep: Field): boolean {
  return CHECKS_STANDING.test(jobOrStep.get("if").text);
}

function guardsItself(job: Field): boolean {
  return checksStanding(job) || job.get("environment").exists ||
    job.get("steps").children.some((step) =>
      step.pick("uses", "run", "with.script").some(({ text }) => ASKS_STANDING.test(text))
    );
}
