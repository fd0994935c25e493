import type { Assertion } from "../../../contract/assertion.ts";
import { asList, asRecord, asText, asTexts, dig } from "../../shared/formats/document.ts";
import { type DeploymentReader, exposureOf, port } from "./reader.ts";

const WIDEST_RANGE = 20;

/** Images by the name that the net sense gives to what they serve. */
const SERVICES: [RegExp, string][] = [
  [/^(redis|valkey|keydb|dragonfly)(-stack|-stack-server)?$/, "redis"],
  [/^memcached$/, "memcached"],
  [/^(elasticsearch|opensearch)$/, "elasticsearch"],
  [/^mongo(db)?$/, "mongodb"],
  [/^(postgres(ql)?|postgis)$/, "postgresql"],
  [/^(mysql|mariadb)$/, "mysql"],
  [/^(nginx|httpd|caddy|traefik)$/, "http"],
];

export const compose: DeploymentReader = {
  wants: ({ name }) => /^(docker-)?compose([.-][\w.-]+)?\.ya?ml$/i.test(name),
  async read(repo, path): Promise<Assertion[]> {
    const document = await repo.document(path, "yaml");
    return Object.entries(asRecord(dig(document?.value, "services"))).flatMap(([name, settings]) => {
      const image = withDefaults(asText(dig(settings, "image")) ?? "").split("/").at(-1)!.split(/[:@]/)[0];
      const service = SERVICES.find(([images]) => images.test(image))?.[1];
      const locked = /--requirepass[ =]+(?!["']{2})\S/.test(asTexts(dig(settings, "command")).join(" "));
      return asList(dig(settings, "ports")).flatMap((entry, index) => {
        const { address, ports } = published(entry);
        const at = `${path}:${document!.line("services", name, "ports", index)}`;
        const facts = { exposure: exposureOf(address), service, auth: locked ? "required" : undefined };
        return ports.flatMap((number) => port(number, facts, at));
      });
    });
  },
};

/** The host's side of a `ports` entry. It has no ports if they are random, UDP, or known only at run time. */
function published(entry: unknown): { address?: string; ports: number[] } {
  const { host_ip, published, target, protocol = "tcp" } = asRecord(entry);
  const short = typeof entry === "object"
    ? `${host_ip ? `${host_ip}:` : ""}${published}:${target}/${protocol}`
    : String(entry);
  const [, address, first, last = first] =
    /^(?:([^$]+):)?(\d+)(?:-(\d+))?:[^:/]+(?:\/tcp)?$/.exec(withDefaults(short)) ?? [];
  const length = Math.min(Number(last) - Number(first) + 1, WIDEST_RANGE);
  return { address, ports: Array.from({ length }, (_, step) => Number(first) + step) };
}

function withDefaults(text: string): string {
  return text.replace(/\$\{\w+:?-([^{}]*)\}/g, "$1");
}
