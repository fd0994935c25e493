import type { Fetched } from "../../shared/web/get.ts";
import { isHtml } from "../../shared/web/head.ts";
import type { Identity } from "../schema.ts";

/** A response, ready to be matched. */
interface Reply extends Pick<Fetched, "headers"> {
  text: string;
  /** The string at a path of keys in its JSON. */
  field(...path: string[]): string | undefined;
}

/** A data store or a daemon that speaks HTTP. */
interface App extends Pick<Identity, "service" | "product"> {
  /** Knows it by its answers to `/` and `/version`. */
  matches(root: Reply, version: Reply): unknown;
  /** For an app whose root looks like that of others: knows it by its answer to `proof`. */
  confirms?(answer: Reply): unknown;
  version?(root: Reply, version: Reply): string | undefined;
  /** A path that only reads, and what its body holds when the client is served. */
  proof?: [path: string, served: RegExp];
}

const APPS: App[] = [
  {
    service: "elasticsearch",
    product: "OpenSearch",
    matches: (root) =>
      root.field("tagline")?.startsWith("The OpenSearch Project") ||
      /OpenSearch/.test(root.headers.first("www-authenticate") ?? ""),
    version: (root) => root.field("version", "number"),
    proof: ["/", /"cluster_name"/],
  },
  {
    service: "elasticsearch",
    product: "Elasticsearch",
    matches: (root) =>
      root.field("tagline") === "You Know, for Search" || root.field("error", "type") === "security_exception",
    version: (root) => root.field("version", "number"),
    proof: ["/", /"tagline"/],
  },
  {
    service: "docker",
    product: "Docker",
    matches: (_, version) => version.field("ApiVersion") && version.field("Version"),
    version: (_, version) => version.field("Version"),
    proof: ["/version", /"ApiVersion"/],
  },
  {
    service: "kubernetes",
    product: "Kubernetes",
    matches: (root, version) =>
      root.field("kind") === "Status" || (version.field("gitVersion") && version.field("major")),
    version: (_, version) => version.field("gitVersion"),
    proof: ["/api/v1/namespaces?limit=1", /"NamespaceList"/],
  },
  {
    service: "etcd",
    product: "etcd",
    matches: (_, version) => version.field("etcdserver"),
    version: (_, version) => version.field("etcdserver"),
  },
  {
    service: "couchdb",
    product: "CouchDB",
    matches: (root) => root.field("couchdb") === "Welcome",
    version: (root) => root.field("version"),
    proof: ["/_all_dbs?limit=1", /^\[/],
  },
  {
    service: "influxdb",
    product: "InfluxDB",
    matches: (root) => root.headers.first("x-influxdb-version"),
    version: (root) => root.headers.first("x-influxdb-version"),
    proof: ["/query?q=SHOW+DATABASES", /"series"/],
  },
  {
    service: "clickhouse",
    product: "ClickHouse",
    matches: (root) => root.text === "Ok.\n" || root.headers.first("x-clickhouse-summary"),
    confirms: (answer) => answer.headers.first("x-clickhouse-server-display-name"),
    proof: ["/?query=SELECT+1", /^1\n$/],
  },
  {
    service: "qdrant",
    product: "Qdrant",
    matches: (root) => root.field("title")?.startsWith("qdrant"),
    version: (root) => root.field("version"),
    proof: ["/collections", /"collections"/],
  },
  {
    service: "consul",
    product: "Consul",
    matches: (root) => root.text.startsWith("Consul Agent") || root.headers.first("location") === "/ui/",
    confirms: (answer) => answer.field("Config", "Datacenter") || answer.headers.first("x-consul-default-acl-policy"),
    proof: ["/v1/agent/self", /"Datacenter"/],
  },
];

/** Names the app behind a port, and says whether it serves a client without a password. */
export async function recogniseApp(
  rootResponse: Fetched,
  getPath: (path: string) => Promise<Fetched | undefined>,
): Promise<Identity | undefined> {
  const root = replyOf(rootResponse);
  const isWebsite = rootResponse.status === 200 && isHtml(rootResponse);
  const version = isWebsite ? root : replyOf(await getPath("/version") ?? rootResponse);
  const app = APPS.find(({ matches }) => matches(root, version));
  if (!app) return undefined;

  const identity = { service: app.service, product: app.product, version: app.version?.(root, version) };
  if (!app.proof) return identity;
  const [path, served] = app.proof;
  const response = await getPath(path);
  const answer = response && replyOf(response);
  if (app.confirms && !(answer && app.confirms(answer))) return undefined;
  if (response?.status === 200 && served.test(answer!.text)) return { ...identity, auth: "none" };
  return response?.status === 401 || response?.status === 403 ? { ...identity, auth: "required" } : identity;
}

function replyOf({ headers, body }: Fetched): Reply {
  const text = new TextDecoder().decode(body);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    // Then it has no fields.
  }
  return {
    headers,
    text,
    field(...path) {
      const value = path.reduce((holder, key) => Object(holder)[key], json);
      return typeof value === "string" ? value : undefined;
    },
  };
}
