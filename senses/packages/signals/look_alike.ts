import { daysSince } from "../../../contract/days.ts";
import type { Finding, Level } from "../../../contract/finding.ts";
import { quote } from "../../../contract/untrusted/mod.ts";
import { finding } from "../kinds.ts";
import { imitatedName } from "../names/similar.ts";
import type { Studied } from "./release.ts";

/** Typosquats get taken down, while honest packages with a near name grow old. */
const ESTABLISHED_DAYS = 730;

export async function lookAlike({ ecosystem, name, at, created }: Studied): Promise<Finding[]> {
  const popular = await imitatedName(ecosystem, name);
  if (!popular) return [];
  const level: Level = created && daysSince(created) >= ESTABLISHED_DAYS ? "low" : "medium";
  return [
    finding("look-alike-name", {
      level,
      detail: `${quote(name)} is easily taken for the popular ${quote(popular)}.`,
      at,
    }),
  ];
}
