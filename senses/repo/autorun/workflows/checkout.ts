import { anyOf } from "../../../shared/red_flags/patterns.ts";
import type { Runner } from "../check.ts";
import type { Field } from "../field.ts";
import { checksStanding, type Workflow } from "./workflow.ts";

const NAMES_PULL_REQUEST = anyOf(
  /pull_request\.(?:head\.(?:sha|ref|repo)|merge_commit_sha)|github\.head_ref|refs\/pull\//,
  /workflow_run\.head_(?:sha|branch|commit|repository)|outputs\.head[-_](?:sha|ref)/,
);
const CHECKS_OUT =
  /\bgh pr checkout\b|\bgit (?:checkout|switch|reset --hard|merge)\b.{0,200}(?:pull_request\.head|head_ref)/;
const FETCHES = /\bgit fetch\b.{0,200}\bpull\//;
/** Commands that run code which the checked-out tree chooses. */
const BUILDS = anyOf(
  /(?<![^\s;&|(])(?:npm|pnpm|yarn|bun|npx|make|cargo|mvn|gradle|tox|nox|pytest|bundle|composer|dotnet|uv|poetry)\b/,
  /\b(?:pre-commit run|go (?:run|test|generate)|pip3? install (?:-[er]|\.)|(?:node|python3?|bash|sh) [\w./]+\.\w+)/,
  /(?<![^\s;&|(])\.\/\w/,
);

/** Jobs with secrets that check out a pull request's code, and then may run it. */
export function untrustedCheckouts({ root, privileged, jobs }: Workflow): Runner[] {
  // A run that follows only the repository's own branches has no pull request behind it.
  const fromForks = privileged.filter((event) => event !== "workflow_run" || !root.get("on", event, "branches").exists);
  if (fromForks.length === 0) return [];
  return jobs.flatMap(({ steps, isGuarded }): Runner[] => {
    const index = steps.findIndex(checkoutOf);
    if (index < 0) return [];
    const step = steps[index];
    const folder = step.get("with", "path").text;
    const runsIt = steps.slice(index).some((each) => runsCodeIn(folder, each));
    const isOpen = runsIt && !isGuarded && !checksStanding(step);
    const reason = !runsIt
      ? "holds secrets, though no later step plainly runs that code"
      : `runs that code with the repository's secrets${isOpen ? "" : ", behind a check of who asked"}`;
    const { text, line } = checkoutOf(step)!;
    const level = isOpen ? "high" : runsIt ? "medium" : "low";
    return [{
      kind: "ci-untrusted-checkout",
      name: `${fromForks[0]} workflow`,
      verb: "checks out",
      runs: text,
      line,
      concerns: [{ level, reason }],
    }];
  });
}

function checkoutOf(step: Field): Field | undefined {
  const run = step.get("run");
  if (CHECKS_OUT.test(run.text) || (FETCHES.test(run.text) && /\bgit (?:checkout|switch|merge) /.test(run.text))) {
    return run;
  }
  if (!/\/checkout@/.test(step.get("uses").text)) return undefined;
  return step.pick("with.ref", "with.repository").find(({ text }) => NAMES_PULL_REQUEST.test(text));
}

function runsCodeIn(folder: string, step: Field): boolean {
  const [run, uses, within] = ["run", "uses", "working-directory"].map((key) => step.get(key).text);
  if (uses.startsWith(`./${folder}`)) return true;
  return BUILDS.test(run) && (folder === "" || within.includes(folder) || run.includes(`cd ${folder}`));
}
