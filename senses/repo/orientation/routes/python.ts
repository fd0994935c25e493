import type { Route } from "../schema.ts";
import type { SourceFile } from "../source/source_file.ts";
import { frameworkOf, methodsIn, route, VERBS } from "./route.ts";

const FRAMEWORKS = { FastAPI: /\bfastapi\b/, Flask: /\bflask\b/, Sanic: /\bsanic\b/, aiohttp: /\baiohttp\b/ };

const DECORATOR = new RegExp(
  String.raw`@(\w+)\.(${VERBS}|route|api_route)\(\s*(?:path=)?["'](/[^"'\n]*|)["']([^)]{0,300})`,
  "g",
);
const PREFIXED = /^(\w+) = (?:\w+\.)?(?:APIRouter|Blueprint)\([^)]{0,300}?prefix ?= ?["']([^"'\n]*)/gm;
const DJANGO_PATH = /\b(?:re_)?path\(\s*r?["']\^?([^"'\n]*?)\$?["']\s*,(?!\s*include\()/g;

/** Flask, FastAPI and their like. */
export function decoratedRoutes(file: SourceFile): Route[] {
  const decorators = file.matches(DECORATOR);
  if (decorators.length === 0) return [];
  const framework = frameworkOf(file, FRAMEWORKS) ?? "Flask-style";
  const prefixes = new Map(file.matches(PREFIXED).map(([, router, prefix]) => [router, prefix]));
  return decorators.flatMap(({ index, 1: router, 2: verb, 3: path, 4: rest }) =>
    (verb.endsWith("route") ? methodsIn(rest, "GET") : [verb])
      .map((method) => route(file, index, framework, method, prefixes.get(router) ?? "", path))
  );
}

export function djangoRoutes(file: SourceFile): Route[] {
  if (!file.text.includes("urlpatterns")) return [];
  return file.matches(DJANGO_PATH).map(({ index, 1: path }) => route(file, index, "Django", "ANY", path));
}
