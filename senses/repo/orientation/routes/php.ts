import type { Route } from "../schema.ts";
import type { SourceFile } from "../source/source_file.ts";
import { methodsIn, route, VERBS } from "./route.ts";

const LARAVEL = new RegExp(String.raw`\bRoute::(${VERBS}|any|view|resource|apiResource)\(\s*["']([^"'\n]*)`, "g");
const SYMFONY = /#\[Route\(\s*(?:path: )?["']([^"'\n]*)["']([^)]{0,300})/g;

export function laravelRoutes(file: SourceFile): Route[] {
  return file.matches(LARAVEL)
    .map(({ index, 1: verb, 2: path }) => route(file, index, "Laravel", verb === "view" ? "GET" : verb, path));
}

export function symfonyRoutes(file: SourceFile): Route[] {
  const attributes = file.matches(SYMFONY);
  if (attributes.length === 0) return [];
  const classStart = file.code.text.search(/(?<!::)\bclass /);
  const prefix = attributes[0].index < classStart ? attributes[0][1] : "";
  return attributes.filter(({ index }) => index > classStart).flatMap(({ index, 1: path, 2: rest }) =>
    methodsIn(rest, "ANY").map((method) => route(file, index, "Symfony", method, prefix, path))
  );
}
