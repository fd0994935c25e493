import type { Route } from "../schema.ts";
import type { SourceFile } from "../source/source_file.ts";
import { route } from "./route.ts";

/** Routers that take a route from where its file lies. The first group is the route's path. */
const LAYOUTS: { framework: string; kind: Route["kind"]; place: RegExp }[] = [
  { framework: "Next.js", kind: "api", place: /(?:^|\/)app\/(.*\/|)route\.[jt]s$/ },
  { framework: "Next.js", kind: "page", place: /(?:^|\/)app\/(.*\/|)page\.[jt]sx?$/ },
  { framework: "Next.js", kind: "api", place: /(?:^|\/)pages\/(api\/.*)\.[jt]s$/ },
  { framework: "SvelteKit", kind: "api", place: /(?:^|\/)routes\/(.*\/|)\+server\.[jt]s$/ },
  { framework: "SvelteKit", kind: "page", place: /(?:^|\/)routes\/(.*\/|)\+page\.svelte$/ },
];

const HANDLER = /\bexport (?:async function|function|const) (GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b/g;
const DEFAULT_EXPORT = /\bexport default\b/g;

/** A folder such as `(shop)` groups routes and is no part of their paths. */
const GROUP = /^\(.*\)$/;

export function fileRoutes(file: SourceFile): Route[] {
  const layout = LAYOUTS.find(({ place }) => place.test(file.path));
  if (!layout) return [];
  const { framework, kind, place } = layout;
  const names = place.exec(file.path)![1].split("/").filter((name) => name !== "index" && !GROUP.test(name));
  if (kind === "page") return [{ ...route(file, 0, framework, "GET", ...names), kind }];
  const handlers = [...file.matches(HANDLER), ...file.matches(DEFAULT_EXPORT)];
  return handlers.map(({ index, 1: method = "ANY" }) => route(file, index, framework, method, ...names));
}
