import type { Assertion } from "./assertion.ts";
import { distinct } from "./distinct.ts";
import type { Finding } from "./finding.ts";

/** Something that a sense was meant to see, and did not. */
export interface Gap {
  /** What was missed, and why. */
  detail: string;
  /** Whether there is no verdict without it: a limit cut the look short, or a file that would run was unreadable. */
  blocking: boolean;
}

/** What every sense's reply holds, beside the facts of its own. */
export interface Sighting {
  findings: Finding[];
  gaps: Gap[];
  assertions: Assertion[];
}

export function emptySighting(): Sighting {
  return { findings: [], gaps: [], assertions: [] };
}

export function mergeSightings(sightings: readonly Sighting[]): Sighting {
  const gaps = sightings.flatMap((sighting) => sighting.gaps);
  return {
    findings: sightings.flatMap((sighting) => sighting.findings),
    gaps: distinct(gaps, ({ blocking, detail }) => `${blocking} ${detail}`),
    assertions: sightings.flatMap((sighting) => sighting.assertions),
  };
}
