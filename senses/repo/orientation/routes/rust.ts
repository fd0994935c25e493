import type { Route } from "../schema.ts";
import type { SourceFile } from "../source/source_file.ts";
import { route, VERBS } from "./route.ts";

const CALL = /\.route\(\s*"(\/[^"\n]*)"\s*,(?=([^;]{0,300}))/g;
const HANDLER = new RegExp(String.raw`(?:^\s*|\)\s*\.|::)(${VERBS}|any)\(`, "g");
const ATTRIBUTE = new RegExp(String.raw`#\[(${VERBS})\(\s*"(/[^"\n]*)"`, "g");

/** Axum's `.route(path, get(handler))`, which Actix Web has too. */
export function axumRoutes(file: SourceFile): Route[] {
  return file.matches(CALL).flatMap(({ index, 1: path, 2: rest }) => {
    const framework = rest.trimStart().startsWith("web::") ? "Actix Web" : "axum";
    const handlers = rest.split(".route(")[0].matchAll(HANDLER);
    return Array.from(handlers, ([, verb]) => route(file, index, framework, verb, path));
  });
}

export function attributeRoutes(file: SourceFile): Route[] {
  const attributes = file.matches(ATTRIBUTE);
  const framework = attributes.length > 0 && file.text.includes("rocket") ? "Rocket" : "Actix Web";
  return attributes.map(({ index, 1: verb, 2: path }) => route(file, index, framework, verb, path));
}
