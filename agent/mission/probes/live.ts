import type { CognitiveClaim } from "../../../contract/claim.ts";
import { nameOf } from "../../../contract/reasoning/witness.ts";
import { type MissionInput, pagesOf, repositoriesOf } from "../input.ts";
import { asserted, type Offer } from "./offer.ts";

/** A scan of no more ports than this asserts the state of each, closed ones too. */
const PORTS_PER_PROBE = 20;

/** Ports that the repository names, and that the audit of the host has said nothing about. */
export function unscannedPorts(claims: CognitiveClaim[], input: MissionInput): Offer[] {
  const audit = claims.find(({ sense, status }) => sense === "net" && status !== "failed");
  if (!audit || !input.authorized || repositoriesOf(input).length !== 1) return [];
  const scanned = new Set(asserted(claims, "net", "port:").map(({ subject }) => subject));
  const named = asserted(claims, "repo", "port:").filter(({ subject, property }) =>
    property === "exposure" && !scanned.has(subject)
  );
  const ports = [...new Map(named.map(({ subject, value }) => [nameOf(subject), value]))].slice(0, PORTS_PER_PROBE);
  if (ports.length === 0) return [];
  const list = ports.map(([port]) => port).join(",");
  return [{
    sense: "net",
    capability: "net.scan",
    target: `${audit.target}:${list}`,
    scope: audit.scope,
    description: `Check on ${audit.target} the ports that the repository names: ${list}.`,
    questions: ports.map(([, exposure]) => ({ probability: exposure === "public" ? 0.5 : 0.1, stake: 3 })),
    topics: ["safety", "exposure"],
    cost: 1,
    args: ["scan", audit.target, "--authorized", "--ports", list],
  }];
}

export function unobservedPages(claims: CognitiveClaim[], input: MissionInput): Offer[] {
  const asked = new Set(pagesOf(input).map((url) => URL.parse(url)?.origin));
  return asserted(claims, "net", "port:")
    .filter(({ property, value }) => property === "service" && (value === "http" || value === "https"))
    .flatMap(({ subject, value: scheme, by }): Offer[] => {
      const host = by.target.includes(":") && !by.target.startsWith("[") ? `[${by.target}]` : by.target;
      const page = URL.parse(`${scheme}://${host}:${nameOf(subject)}/`);
      if (!page || asked.has(page.origin)) return [];
      return [{
        sense: "browser",
        capability: "browser.observe",
        target: page.href,
        scope: by.scope,
        description: `Observe the page on the open web port ${nameOf(subject)}.`,
        questions: [{ probability: 0.5, stake: 2 }],
        topics: ["safety", "exposure"],
        cost: 1,
        args: ["observe", page.href, "--authorized"],
      }];
    });
}

/** The host that was named without consent, and the hosts behind the pages. */
export function unauditedHosts(claims: CognitiveClaim[], { host, authorized }: MissionInput): Offer[] {
  const behindPages = claims.filter(({ sense, status }) => sense === "browser" && status !== "failed")
    .map(({ target }) => URL.parse(target)?.hostname);
  const refused = claims.filter(({ sense }) => sense === "net" && !authorized).map(({ target }) => target);
  return (host === undefined ? behindPages : refused).filter((name) => name !== undefined).map((target) => ({
    sense: "net",
    capability: "net.scan",
    target,
    description: `Audit the host ${target}, if it is yours to audit.`,
    questions: [{ probability: host === undefined ? 0.2 : 0.5, stake: 3 }],
    topics: ["exposure"],
    cost: host === undefined ? 3 : 1,
    needsConsent: true,
    args: ["scan", target, "--authorized"],
  }));
}
