import type { AnyNode } from "acorn";
import type { Capability } from "../schema.ts";
import { parseJavaScript } from "./parse_javascript.ts";
import { Reading } from "./reading.ts";

const MODULES: [Capability, RegExp][] = [
  ["process", /^(child_process|cluster|execa|cross-spawn|shelljs)$/],
  ["network", /^(https?|http2|net|tls|dgram|dns(\/promises)?|undici|node-fetch|axios|got|request|ws)$/],
  ["dynamic-code", /^vm$/],
  ["native-binary", /\.node$|^(bindings|node-gyp-build)$/],
];

/** By the dotted name of what is called or constructed. */
const CALLS: [Capability, RegExp][] = [
  ["process", /^(Deno\.(Command|run)|Bun\.spawn(Sync)?)$/],
  ["network", /^(fetch|XMLHttpRequest|WebSocket|EventSource|navigator\.sendBeacon|Deno\.(connect|listen|serve)\w*)$/],
  ["file-write", /^(Deno\.(write\w*File|remove|mkdir|rename|create)(Sync)?|Bun\.write)$/],
  ["dynamic-code", /^(eval|Function|\w+\._compile)$/],
  ["native-binary", /^(process|Deno)\.dlopen$/],
];

const LOADER = /^(\w*require\w*|\w+\.require|process\.getBuiltinModule)$/i;
const FILE_SYSTEM = /^(fs(\/promises)?|graceful-fs|fs-extra)$/;
const WRITES = new RegExp(
  "^(writeFile|appendFile|outputFile|createWriteStream|copyFile|cp|rename|symlink|chmod|mkdir|unlink|rm|rmdir)(Sync)?$",
);
const ENVIRONMENT = /^(process|Deno|Bun)\.env$/;
const GLOBAL_OBJECT = /^(globalThis|global|window|self)\./;
const LONGEST_NAME = 4;

/** The names that the common obfuscators give, and letters or digits that are written as escapes for no reason. */
const OBFUSCATED_NAME = /^_0x[\da-f]{4,6}$/;
const ESCAPED_WORD = /(\\x(3\d|[46][1-9a-f]|[57][\da])){12}/i;
const LEAST_OBFUSCATED_NAMES = 10;

export function readJavaScript(text: string): Reading {
  const reading = new Reading();
  const obfuscatedNames = new Set<number>();
  const madeLoaders = new Set<string>();
  let usesFileSystem = false;
  let firstComputedLoad: number | undefined;
  let firstWrite: [offset: number, what: string] | undefined;

  function load(source: AnyNode | null | undefined): void {
    const specifier = source && (textOf(source)?.replace(/^node:/, "") ?? pathBesideFile(source));
    if (source && specifier === undefined) firstComputedLoad ??= source.start;
    if (!specifier) return;
    if (specifier.startsWith(".")) reading.loads.add(specifier);
    usesFileSystem ||= FILE_SYSTEM.test(specifier);
    reading.noteFrom(MODULES, specifier, source.start);
  }

  function call(callee: AnyNode, first: AnyNode | undefined): void {
    const name = dottedName(callee).replace(GLOBAL_OBJECT, "");
    if (LOADER.test(name) || madeLoaders.has(name)) load(first);
    if (WRITES.test(name.split(".").at(-1)!)) firstWrite ??= [callee.start, name.split(".").at(-1)!];
    // How bundlers find the global object.
    if (!first || textOf(first) !== "return this") reading.noteFrom(CALLS, name, callee.start);
  }

  function readsEnvironment(name: string, { start }: AnyNode): void {
    if (ENVIRONMENT.test(name.replace(GLOBAL_OBJECT, ""))) reading.note("environment", start, name);
  }

  reading.problem = parseJavaScript(text, (node) => {
    switch (node.type) {
      case "ImportDeclaration":
      case "ImportExpression":
      case "ExportAllDeclaration":
      case "ExportNamedDeclaration":
        if ("specifiers" in node && /^(node:)?process$/.test(String(node.source?.value))) {
          for (const each of node.specifiers) {
            if (each.type === "ImportSpecifier") readsEnvironment(`process.${dottedName(each.imported)}`, node);
          }
        }
        return load(node.source);
      case "CallExpression":
      case "NewExpression":
        return call(node.callee, node.arguments[0]);
      case "MemberExpression":
        if (propertyOf(node) === "env") readsEnvironment(dottedName(node), node);
        return;
      case "VariableDeclarator":
        if (node.init?.type === "CallExpression" && dottedName(node.init.callee).endsWith("createRequire")) {
          madeLoaders.add(dottedName(node.id));
        }
        if (node.id.type !== "ObjectPattern" || !node.init) return;
        for (const each of node.id.properties) {
          if (each.type === "Property") readsEnvironment(`${dottedName(node.init)}.${dottedName(each.key)}`, node);
        }
        return;
      case "Identifier":
        if (obfuscatedNames.size >= LEAST_OBFUSCATED_NAMES || !OBFUSCATED_NAME.test(node.name)) return;
        if (obfuscatedNames.add(node.start).size < LEAST_OBFUSCATED_NAMES) return;
        return reading.note("obfuscation", Math.min(...obfuscatedNames), "generated names");
      case "Literal":
        if (typeof node.value !== "string" || !ESCAPED_WORD.test(node.raw ?? "")) return;
        return reading.note("obfuscation", node.start, "escaped letters");
    }
  });
  if (usesFileSystem && firstWrite) reading.note("file-write", ...firstWrite);
  // Plenty of honest code works out a module's name. Obfuscated code hides every other capability that way.
  if (reading.sites.has("obfuscation") && firstComputedLoad !== undefined) {
    reading.note("dynamic-code", firstComputedLoad, "a module of hidden name");
  }
  return reading;
}

/** The value of a string that is written out, whole or in a few pieces. */
function textOf(node: AnyNode, depth = 0): string | undefined {
  if (node.type === "Literal") return typeof node.value === "string" ? node.value : undefined;
  if (node.type === "TemplateLiteral" && node.expressions.length === 0) return node.quasis[0].value.cooked ?? undefined;
  if (node.type !== "BinaryExpression" || node.operator !== "+" || depth > 16) return undefined;
  const [left, right] = [textOf(node.left, depth + 1), textOf(node.right, depth + 1)];
  return left === undefined || right === undefined ? undefined : left + right;
}

/** The relative path that `__dirname + "/a"` or `path.join(__dirname, "a")` stands for. */
function pathBesideFile(node: AnyNode): string | undefined {
  const isJoin = node.type === "CallExpression" && /(^|\.)(join|resolve)$/.test(dottedName(node.callee));
  const [first, ...rest] = isJoin ? node.arguments : node.type === "BinaryExpression" ? [node.left, node.right] : [];
  const parts = rest.map((part) => textOf(part));
  return first && dottedName(first) === "__dirname" && !parts.includes(undefined) ? `./${parts.join("/")}` : undefined;
}

function propertyOf({ computed, property }: AnyNode & { type: "MemberExpression" }): string {
  return (computed ? textOf(property) : dottedName(property)) ?? "?";
}

/** Such as `process.env`, for `process["env"]` and `require("process").env` too. An unknown part is `?`. */
function dottedName(node: AnyNode, parts = 1): string {
  if (node.type === "Identifier") return node.name;
  if (parts > LONGEST_NAME) return "?";
  if (node.type === "MemberExpression") return `${dottedName(node.object, parts + 1)}.${propertyOf(node)}`;
  if (node.type === "SequenceExpression") return dottedName(node.expressions.at(-1)!, parts + 1);
  if (
    node.type === "CallExpression" && node.arguments.length === 1 && dottedName(node.callee, parts + 1) === "require"
  ) {
    return textOf(node.arguments[0])?.replace(/^node:/, "") ?? "?";
  }
  return "?";
}
