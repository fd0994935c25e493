import { distinct } from "../distinct.ts";
import { cite, type CitedAssertion, nameOf, type Testimony, type Witness } from "./witness.ts";

/** One step from a cause to its effect. A chain is links in a row, each one's `effect` the next one's `cause`. */
export interface CausalLink {
  /** What brings it about. */
  cause: string;
  /** What follows. */
  effect: string;
  /** How the one leads to the other. */
  via: string;
  /** That of the least sure piece of evidence. */
  confidence: number;
  /** What joins the two, each piece with its claim and location. */
  evidence: CitedAssertion[];
}

/** Each finds one kind of chain, by following a subject that two pieces of evidence share. */
const CHAINS: ((testimony: Testimony) => CausalLink[])[] = [unguardedPorts, vulnerablePackages];

export function causalLinks(testimony: Testimony): CausalLink[] {
  const links = CHAINS.flatMap((find) => find(testimony));
  return distinct(links, ({ cause, effect }) => `${cause}\n${effect}`);
}

/** From the line that publishes a port, to that port open on the host, to the missing password. */
function unguardedPorts(testimony: Testimony): CausalLink[] {
  return testimony.subjects("port:").flatMap((port) => {
    const bindings = testimony.about(port, "exposure", "repo");
    const intended = testimony.about(port, "service", "repo").map(({ value }) => value);
    return testimony.about(port, "auth", "net").filter(({ value }) => value === "none").flatMap((auth) => {
      const [open, service, fromOutside] = (["state", "service", "exposure"] as const)
        .map((property) => testimony.about(port, property, "net").find(({ by }) => by === auth.by));
      // A binding to loopback explains only a port that was reached there.
      const published = bindings.find(({ value }) => value === "public") ?? (fromOutside ? undefined : bindings[0]);
      // The same number is not enough: the repository may publish some other service there.
      const sameService = intended.length === 0 || intended.includes(service?.value ?? "");
      if (!published || open?.value !== "open" || !sameService) return [];
      const cause = `${published.at} publishes port ${nameOf(port)}${
        published.value === "public" ? "" : " on loopback"
      }`;
      const opened = `${open.at} is open`;
      const unguarded = `${service?.value ?? "the service"} at ${auth.at} answers without a password`;
      return [
        link(cause, opened, "the repository's config", [published, open]),
        link(opened, unguarded, "an unguarded service", [auth]),
      ];
    });
  });
}

/** From a direct dependency, to the vulnerable release that it brings in, to the page that serves that release. */
function vulnerablePackages(testimony: Testimony): CausalLink[] {
  return testimony.subjects("release:").flatMap((release) => {
    const advisories = testimony.about(release, "advisory");
    if (advisories.length === 0) return [];
    const [, name, version] = /^release:(.*)@(.*)$/s.exec(release) ?? [];
    const vulnerable = `${nameOf(release)} has a known vulnerability`;
    const pages = testimony.about(`package:${name}`, "version", "browser").filter(({ value }) => value === version);
    const parents = testimony.about(release, "requiredBy").filter(({ value }) => value !== release || pages.length > 0);
    return [
      ...parents.map((parent) =>
        link(`${parent.at} depends on ${nameOf(parent.value)}`, vulnerable, "the lockfile", [parent, advisories[0]])
      ),
      ...pages.map((page) =>
        link(vulnerable, `${page.by.target} serves ${nameOf(release)}`, "a script of the page", [advisories[0], page])
      ),
    ];
  });
}

function link(cause: string, effect: string, via: string, evidence: Witness[]): CausalLink {
  return {
    cause,
    effect,
    via,
    confidence: Math.min(...evidence.map(({ by }) => by.confidence)),
    evidence: evidence.map(cite),
  };
}
