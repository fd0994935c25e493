import type { Route } from "../schema.ts";
import type { SourceFile } from "../source/source_file.ts";
import { methodsIn, route } from "./route.ts";

const MAPPING = /@(Get|Post|Put|Patch|Delete|Request)Mapping\b(?:\(([^)]{0,500})\))?/g;

/** The path or the list of them, which is the first argument or is named `value` or `path`. */
const PATHS = /(?:^|\b(?:value|path) ?=)\s*[{[]?((?:\s*"[^"\n]*",?)+)/;

export function springRoutes(file: SourceFile): Route[] {
  const mappings = file.matches(MAPPING);
  if (mappings.length === 0) return [];
  const typeStart = file.code.text.search(/(?<!\.|::)\b(class|interface) /);
  const prefix = mappings[0].index < typeStart ? pathsIn(mappings[0][2])[0] : "";
  return mappings.filter(({ index }) => index > typeStart).flatMap(({ index, 1: verb, 2: rest = "" }) =>
    pathsIn(rest).flatMap((path) =>
      methodsIn(verb === "Request" ? rest : "", verb).map((method) =>
        route(file, index, "Spring", method, prefix, path)
      )
    )
  );
}

function pathsIn(parameters = ""): string[] {
  return Array.from((PATHS.exec(parameters)?.[1] ?? '""').matchAll(/"([^"]*)"/g), ([, path]) => path);
}
