import type { Route } from "../schema.ts";
import type { SourceFile } from "../source/source_file.ts";
import { route } from "./route.ts";

const FRAMEWORK = "ASP.NET Core";
const MINIMAL = /\.Map(Get|Post|Put|Patch|Delete)\(\s*"([^"\n]*)"/g;
const ACTION = /\[Http(Get|Post|Put|Patch|Delete|Head|Options)\b(?:\("([^"\n]*)")?/g;
const TEMPLATE = /\bRoute\("([^"\n]*)"/;

/** The attributes that stand before a method, and its name as a route spells it. */
const METHOD = /^([^]*?)\bpublic [^(\n]{0,100} (\w+?)(?:Async)?\(/;
const MOST_BEFORE_METHOD = 1000;

export function aspNetRoutes(file: SourceFile): Route[] {
  const actions = file.matches(ACTION);
  const prefix = actions.length > 0 ? controllerPrefix(file.code.text) : "";
  return [
    ...file.matches(MINIMAL).map(({ index, 1: verb, 2: path }) => route(file, index, FRAMEWORK, verb, path)),
    ...actions.map(({ index, input, 1: verb, 2: written }) => {
      const [, attributes = "", name = "[action]"] = METHOD.exec(input.slice(index, index + MOST_BEFORE_METHOD)) ?? [];
      const path = written ?? TEMPLATE.exec(attributes)?.[1] ?? "";
      const parts = [path.startsWith("/") ? "" : prefix, path].map((part) => part.replace("[action]", name));
      return route(file, index, FRAMEWORK, verb, ...parts);
    }),
  ];
}

function controllerPrefix(code: string): string {
  const controller = /\bclass (\w+?)(?:Controller)?\b/.exec(code);
  const template = TEMPLATE.exec(code.slice(0, controller?.index))?.[1] ?? "";
  return template.replace("[controller]", controller?.[1] ?? "");
}
