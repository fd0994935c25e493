import type { Route } from "../schema.ts";
import type { SourceFile } from "../source/source_file.ts";
import { route, VERBS } from "./route.ts";

const SINATRA_ROUTE = new RegExp(String.raw`^[ \t]*(${VERBS})[ (]+["'](/[^"'\n]*)["'].{0,200}(?:\bdo\b|\{)`, "gm");

const RAILS_FILE = /(^|\/)config\/routes(\.rb$|\/)/;
const RAILS_LINE = new RegExp(
  String.raw`^([ \t]*)(${VERBS}|match|root|resources?|namespace|scope|member|collection)\b` +
    String.raw`[ (]*(?::(\w+)|["']([^"'\n]*)["'])?(.*)`,
  "gm",
);
const RAILS_PATH = /\bpath(?::| =>) ["']([^"'\n]*)/;

/** The actions that `resources` declares. */
const ACTIONS = [
  { action: "index", method: "GET", path: "" },
  { action: "create", method: "POST", path: "" },
  { action: "new", method: "GET", path: "new" },
  { action: "show", method: "GET", path: "", onMember: true },
  { action: "edit", method: "GET", path: "edit", onMember: true },
  { action: "update", method: "PATCH", path: "", onMember: true },
  { action: "destroy", method: "DELETE", path: "", onMember: true },
];

/** A block of a Rails routes file, known by its indentation. */
interface Block {
  indent: number;
  /** The prefix of the routes in it. */
  prefix: string;
  /** The path of the resources that it belongs to. */
  collection: string;
}

export function sinatraRoutes(file: SourceFile): Route[] {
  if (RAILS_FILE.test(file.path)) return [];
  return file.matches(SINATRA_ROUTE).map(({ index, 1: verb, 2: path }) => route(file, index, "Sinatra", verb, path));
}

export function railsRoutes(file: SourceFile): Route[] {
  if (!RAILS_FILE.test(file.path)) return [];
  const blocks: Block[] = [{ indent: -1, prefix: "", collection: "" }];
  return file.matches(RAILS_LINE).flatMap(({ index, 1: { length: indent }, 2: verb, 3: symbol, 4: text, 5: rest }) => {
    while (blocks.at(-1)!.indent >= indent) blocks.pop();
    const { prefix, collection } = blocks.at(-1)!;
    const name = symbol ?? text ?? "";
    const segment = RAILS_PATH.exec(rest)?.[1] ?? name;
    const path = segment ? `${prefix}/${segment}` : prefix;
    const enter = (prefix: string, collection = prefix): Route[] => {
      blocks.push({ indent, prefix, collection });
      return [];
    };
    const declare = (method: string, ...parts: string[]): Route => route(file, index, "Rails", method, ...parts);

    if (verb === "namespace" || verb === "scope") return enter(path);
    if (verb === "member" || verb === "collection") return enter(verb === "member" ? `${collection}/:id` : collection);
    if (!verb.startsWith("resource")) {
      return [verb === "root" ? declare("GET", prefix) : declare(verb, name === "/" ? prefix : path)];
    }
    const many = verb === "resources";
    enter(many ? `${path}/:${name.replace(/ies$/, "y").replace(/s$/, "")}_id` : path, path);
    return ACTIONS.filter(({ action }) => (many || action !== "index") && isKept(action, rest))
      .map(({ method, path: end, onMember }) => declare(method, path, many && onMember ? ":id" : "", end));
  });
}

function isKept(action: string, options: string): boolean {
  const [, kind, list] = /\b(only|except)\b(.*)/.exec(options) ?? [];
  return kind === undefined || list.includes(action) === (kind === "only");
}
