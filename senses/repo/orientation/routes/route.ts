import type { Route } from "../schema.ts";
import type { SourceFile } from "../source/source_file.ts";

/** Finds the routes that one file declares. */
export type RouteFinder = (file: SourceFile) => Route[];

const METHODS = new Set(["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"]);

/** The verbs, for a pattern. */
export const VERBS = "get|post|put|patch|delete|head|options";

/** A route at an offset in the file's code. Any verb that is no HTTP method means all of them. */
export function route(file: SourceFile, offset: number, framework: string, verb: string, ...parts: string[]): Route {
  const method = verb.toUpperCase();
  const joined = parts.filter(Boolean).join("/");
  return {
    method: METHODS.has(method) ? method : "ANY",
    path: `/${joined}`.replace(/\/{2,}/g, "/"),
    file: file.path,
    line: file.code.line(offset),
    kind: "api",
    framework,
  };
}

/** The methods that a list of arguments names, or else `usual`. */
export function methodsIn(text: string, usual: string): string[] {
  const named = text.match(/\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b/g);
  return named ? [...new Set(named)] : [usual];
}

/** The first of `frameworks` whose sign the file shows. */
export function frameworkOf(file: SourceFile, frameworks: Record<string, RegExp>): string | undefined {
  return Object.keys(frameworks).find((name) => frameworks[name].test(file.text));
}
