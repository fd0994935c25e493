import type { Route } from "../schema.ts";
import type { SourceFile } from "../source/source_file.ts";
import { frameworkOf, route, VERBS } from "./route.ts";

const FRAMEWORKS = {
  "Gin": /gin-gonic\/gin"/,
  "Echo": /labstack\/echo/,
  "chi": /go-chi\/chi/,
  "Fiber": /gofiber\/fiber/,
  "gorilla/mux": /gorilla\/mux"/,
  "net/http": /"net\/http"/,
};

const CALL = new RegExp(
  String.raw`\b(\w+)\.(${VERBS}|any|handle|handlefunc|group)\(\s*"(?:([A-Z]+) )?(/[^"\n]*|)"\s*[,)]`,
  "gi",
);
const ASSIGNED = /(\w+) :?= $/;

export function goRoutes(file: SourceFile): Route[] {
  const framework = frameworkOf(file, FRAMEWORKS);
  if (!framework) return [];
  const groups = new Map<string, string>();
  return file.matches(CALL).flatMap(({ index, input, 0: call, 1: router, 2: verb, 3: method, 4: path }) => {
    const prefix = groups.get(router) ?? "";
    if (verb === "Group") {
      groups.set(ASSIGNED.exec(input.slice(Math.max(index - 40, 0), index))?.[1] ?? "", prefix + path);
      return [];
    }
    // With net/http alone, `Get` and `Post` are the client's.
    const declares = call.endsWith(",") && (framework !== "net/http" || verb.startsWith("Handle"));
    return declares ? [route(file, index, framework, method ?? verb, prefix, path)] : [];
  });
}
