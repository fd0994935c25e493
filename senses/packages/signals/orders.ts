import type { Finding } from "../../../contract/finding.ts";
import { aimedAtAgent } from "../../../contract/untrusted/mod.ts";
import type { Studied } from "./release.ts";

/** The texts that an agent is shown when it looks a package up or installs it. */
export function orders({ at, listing, chosen }: Studied): Finding[] {
  const texts = {
    "description": listing.description,
    "deprecation notice": chosen.deprecated,
    "reason for yanking": chosen.yanked,
    "licence field": chosen.license,
    "repository field": chosen.repository,
    "install script": Object.values(chosen.installScripts ?? {}).join("\n"),
  };
  return Object.entries(texts).flatMap(([what, text]) =>
    text ? aimedAtAgent(text, `The package's ${what}`, { at }) : []
  );
}
