import { packTar } from "modern-tar";
import { loopback } from "./server.ts";

const SERVICES = "GITHUB TAVILY EXA CONTEXT7 DOCS NPM OSV OSV_EXPORT PYPI CRATES GO RUBYGEMS PACKAGIST DEPSDEV JSR";
const KEYS = "GITHUB_TOKEN VOYAGER_GITHUB_TOKEN TAVILY_API_KEY VOYAGER_TAVILY_KEY EXA_API_KEY VOYAGER_EXA_KEY " +
  "CONTEXT7_API_KEY VOYAGER_CONTEXT7_KEY";

/** An environment with no key, in which each service is its entry in `servers`, or else the server `rest`. */
export function servicesAt(rest, servers = {}) {
  return Object.fromEntries([
    ...SERVICES.split(" ").map((service) => [`VOYAGER_${service}_URL`, (servers[service] ?? rest).url]),
    ...KEYS.split(" ").map((variable) => [variable, ""]),
  ]);
}

/** A service that is down. */
export function outage() {
  return loopback(() => new Response("down", { status: 500 }));
}

export function repository(name, more = {}) {
  return {
    full_name: name,
    html_url: `https://github.com/${name}`,
    description: null,
    stargazers_count: 1200,
    pushed_at: "2024-05-01T10:00:00Z",
    archived: false,
    fork: false,
    language: null,
    license: null,
    topics: [],
    ...more,
  };
}

/** GitHub's search. As there, every word must match, and `pageSize` results come at a time. */
export function github(repositories, { pageSize = 100 } = {}) {
  return loopback((request) => {
    const query = new URL(request.url).searchParams;
    const words = query.get("q").split(" ").filter((word) => !word.includes(":"));
    const hits = repositories.filter(({ full_name, description }) =>
      words.every((word) => `${full_name} ${description}`.toLowerCase().includes(word))
    );
    const size = Math.min(pageSize, Number(query.get("per_page")));
    const end = Number(query.get("page")) * size;
    const headers = end < hits.length ? { link: '<https://elsewhere.invalid/next>; rel="next"' } : {};
    const items = hits.slice(end - size, end);
    return Response.json({ total_count: hits.length, incomplete_results: false, items }, { headers });
  });
}

/** Tavily, for pages given as `{url, title, text}`. */
export function tavily(pages, key) {
  return loopback((request) => {
    if (request.headers.get("authorization") !== `Bearer ${key}`) {
      return Response.json({ detail: { error: "Unauthorized" } }, { status: 401 });
    }
    return Response.json({ results: pages.map(({ text, ...page }) => ({ ...page, content: text, score: 0.9 })) });
  });
}

/** Exa, which gives text only when it is asked for under `contents`. */
export function exa(pages, key) {
  return loopback(async (request) => {
    if (request.headers.get("x-api-key") !== key) return Response.json({ error: "Invalid key" }, { status: 401 });
    const { contents } = await request.json();
    const results = pages.map(({ text, ...page }) => ({
      ...page,
      publishedDate: null,
      text: contents?.text ? text : null,
    }));
    return Response.json({ requestId: "1", results });
  });
}

/** Context7. `contexts` maps a library's id to its reply, or to a whole response. */
export function context7(libraries, contexts) {
  return loopback((request) => {
    const { pathname, searchParams } = new URL(request.url);
    if (!searchParams.get("query")) return Response.json({ error: "validation_error" }, { status: 400 });
    if (pathname === "/v2/libs/search") return Response.json({ results: libraries });
    const context = contexts[searchParams.get("libraryId")] ?? Response.json({ error: "not_found" }, { status: 404 });
    if (context instanceof Response) return context;
    return searchParams.get("type") === "json" ? Response.json(context) : new Response("text");
  });
}

/** The bytes of an npm tarball that holds `files`. */
export async function packed(files) {
  const entries = Object.entries(files).map(([name, text]) => {
    const body = typeof text === "string" ? new TextEncoder().encode(text) : text;
    return { header: { name: `package/${name}`, size: body.length }, body };
  });
  return new Response(new Blob([await packTar(entries)]).stream().pipeThrough(new CompressionStream("gzip"))).bytes();
}
