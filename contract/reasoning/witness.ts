import type { Assertion, Property } from "../assertion.ts";
import type { CognitiveClaim, SenseName } from "../claim.ts";

/** One assertion, with the claim that makes it. */
export interface CitedAssertion {
  /** The claim's id. */
  claim: string;
  /** Its sense. */
  sense: SenseName;
  /** What it asserts. */
  value: string;
  /** Where that was seen. */
  at: string;
}

export interface Witness extends Assertion {
  by: CognitiveClaim;
}

/** The assertions of one scope, by subject and property. */
export class Testimony {
  readonly #subjects = new Map<string, Witness[]>();

  add(witness: Witness): void {
    const known = this.#subjects.get(witness.subject);
    if (known) known.push(witness);
    else this.#subjects.set(witness.subject, [witness]);
  }

  subjects(prefix = ""): string[] {
    return [...this.#subjects.keys()].filter((subject) => subject.startsWith(prefix)).sort();
  }

  about(subject: string, property: Property, sense?: SenseName): Witness[] {
    return (this.#subjects.get(subject) ?? [])
      .filter((witness) => witness.property === property && (sense === undefined || witness.by.sense === sense));
  }
}

/** Sorts what claims assert by scope, in an order that does not depend on theirs. A failed look asserts nothing. */
export function testimonyOf(claims: readonly CognitiveClaim[]): Map<string, Testimony> {
  const scopes = new Map<string, Testimony>();
  for (const by of inStableOrder(claims).filter(({ status }) => status !== "failed")) {
    const scope = by.scope ?? "";
    if (!scopes.has(scope)) scopes.set(scope, new Testimony());
    for (const assertion of by.assertions) scopes.get(scope)!.add({ ...assertion, by });
  }
  return scopes;
}

export function inStableOrder<T extends { id: string }>(items: readonly T[]): T[] {
  return items.toSorted((a, b) => Number(a.id > b.id) - Number(a.id < b.id));
}

export function cite({ by, value, at }: Witness): CitedAssertion {
  return { claim: by.id, sense: by.sense, value, at };
}

/** A subject without its kind and ecosystem: `6379`, `x-frame-options`, `lodash` or `lodash@4.17.21`. */
export function nameOf(subject: string): string {
  return subject.replace(/^(?:(?:package|release):[^:]+|port|header):/, "");
}
