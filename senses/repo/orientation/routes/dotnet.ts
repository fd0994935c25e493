import type { Route } from "../schema.ts";
import type { SourceFile } from "../source/source_file.ts";
import { route } from "./route.ts";

const FRAMEWORK = "ASP.NET Core";
const MINIMAL = /\.Map(Get|Post|Put|Patch|Delete)\(\s*"([^"\n]*)"/g;
const ACTION = /\[Http(Get|Post|Put|Patch|Delete|Head|Options)\b(?:\("([^"\n]*)")?/g;

export function aspNetRoutes(file: SourceFile): Route[] {
  const actions = file.matches(ACTION);
  const prefix = actions.length > 0 ? controllerPrefix(file.code.text) : "";
  return [
    ...file.matches(MINIMAL).map(({ index, 1: verb, 2: path }) => route(file, index, FRAMEWORK, verb, path)),
    ...actions.map(({ index, 1: verb, 2: path = "" }) =>
      route(file, index, FRAMEWORK, verb, path.startsWith("/") ? "" : prefix, path)
    ),
  ];
}

function controllerPrefix(code: string): string {
  const controller = /\bclass (\w+?)(?:Controller)?\b/.exec(code);
  const template = /\[Route\("([^"\n]*)"/.exec(code.slice(0, controller?.index))?.[1] ?? "";
  return template.replace("[controller]", controller?.[1] ?? "");
}
