import { PROJECT } from "./assertion.ts";
import type { CognitiveClaim } from "./claim.ts";
import { placeOf, rank } from "./finding.ts";
import { nameOf } from "./reasoning/witness.ts";
import { quote } from "./untrusted/mod.ts";

/** A fact that is worth keeping after a mission. */
export interface Memory {
  /** A project's command, a host's service, or a finding of medium level or worse. */
  kind: "command" | "service" | "finding";
  /** The fact. */
  statement: string;
  /** The target that it is true of. */
  scope: string;
  /** Where it was seen. */
  at?: string;
}

const COMMANDS = ["install", "build", "test", "run"];

export function memoriesOf({ status, sense, target: scope, assertions, findings }: CognitiveClaim): Memory[] {
  if (status === "failed") return [];
  const facts = assertions.flatMap(({ subject, property, value, at }): Memory[] => {
    if (subject === PROJECT && COMMANDS.includes(property)) {
      return [{ kind: "command", statement: `The ${property} command is ${quote(value)}.`, scope, at }];
    }
    if (sense !== "net" || property !== "service") return [];
    return [{ kind: "service", statement: `Port ${nameOf(subject)} serves ${value}.`, scope, at }];
  });
  const warnings = findings.filter(({ level }) => rank(level) >= rank("medium"))
    .map((finding): Memory => ({ kind: "finding", statement: finding.detail, scope, at: placeOf(finding) }));
  return [...facts, ...warnings];
}
