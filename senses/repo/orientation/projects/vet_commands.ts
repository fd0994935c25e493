import { quote } from "../../../../contract/untrusted/mod.ts";
import { digest } from "../../../shared/digest.ts";
import { describe, Tracer } from "../../../shared/red_flags/mod.ts";
import type { Repo } from "../../repo.ts";
import { placeAt } from "../fact.ts";
import { finding } from "../kinds.ts";
import type { Command } from "../schema.ts";

/**
 * Gives the test of whether a command may be advised. A plain `npm test` runs what the target wrote, so one whose
 * scripts show a red flag is reported instead. What installing runs is the autorun part's to judge.
 */
export function commandVetter(repo: Repo): (command: Command) => boolean {
  const { folder } = repo.tree;
  const tracer = new Tracer((path) => folder.kindOf(path) === "file" ? folder.text(path) : undefined);
  return ({ task, command, at }) => {
    const [flag] = task === "install" ? [] : tracer.command(command, { imports: 0 }).flags;
    if (!flag) return true;
    repo.seen.findings.push(finding("command-withheld", {
      level: "medium",
      detail: `The ${task} command, ${quote(command)}, is not advised: it ${describe(flag)}.`,
      ...placeAt(at),
      subject: digest(`${command} ${flag.evidence}`),
    }));
    return false;
  };
}
