import { posix } from "path";
import { messageOf } from "../../../contract/words.ts";
import { compiledFormatOf } from "../../shared/compiled.ts";
import { lineFinder } from "../../shared/text.ts";
import type { Files } from "../files.ts";
import type { Capability, CapabilitySite } from "../schema.ts";
import { readJavaScript } from "./javascript.ts";
import { readPython } from "./python.ts";
import type { Reading } from "./reading.ts";
import { readTypeScript } from "./typescript.ts";

export type Language = "javascript" | "python";

/** One file of code, or one native binary. */
export interface Source {
  path: string;
  language?: Language;
  /** Whether an entry point leads to it by imports that are written out. */
  reachable: boolean;
  sites: Map<Capability, CapabilitySite>;
  /** Why it was not read to its end. */
  problem?: string;
}

const ENDINGS: Record<Language, string[]> = {
  javascript: [
    "",
    ".js",
    ".cjs",
    ".mjs",
    "/index.js",
    ".ts",
    ".tsx",
    ".mts",
    ".cts",
    ".jsx",
    "/index.ts",
    "/index.tsx",
  ],
  python: [".py", "/__init__.py"],
};
const HEAD_BYTES = 128;
const NOT_CODE = /\.(json|node|wasm)$/;
/** Honest packages import these for a bundler or a compiler. But `require` runs one that parses. */
const SELDOM_CODE = /\.(css|d\.[cm]?ts)$/;
const TYPESCRIPT = /\.([cm]?ts|tsx)$/i;

/** Reads every file of code: first those that `entries` lead to, whatever they are named, and then the rest. */
export function readSources(files: Files, entries: readonly string[], language: Language): Source[] {
  const sources = new Map<string, Source>();
  const reachable = new Set(entries.flatMap((entry) => resolve(files, entry, language)));
  for (const path of reachable) {
    const { source, loads } = readSource(files, path, language);
    sources.set(path, { ...source, reachable: true });
    for (const load of loads) {
      const from = load.startsWith("/") ? "" : posix.dirname(path);
      for (const next of resolve(files, posix.join(from, load), language)) reachable.add(next);
    }
  }
  for (const path of files.paths) if (!sources.has(path)) sources.set(path, readSource(files, path).source);
  return [...sources.values()];
}

function resolve(files: Files, path: string, language: Language): string[] {
  const base = posix.join(".", path).replace(/\/$/, "");
  // A source archive often keeps its modules under `src`.
  const bases = language === "python" ? [base.replace(/\.py$/, ""), `src/${base}`] : [base];
  const candidates = bases.flatMap((each) => ENDINGS[language].map((ending) => posix.normalize(each + ending)));
  // TypeScript names a module by the file that it compiles to.
  if (/\.[cm]?js$/.test(base)) candidates.push(base.replace(/js$/, "ts"), base.replace(/js$/, "tsx"));
  return candidates.filter((candidate) => files.has(candidate) && !NOT_CODE.test(candidate)).slice(0, 1);
}

function readSource(files: Files, path: string, loadedAs?: Language): { source: Source; loads: Iterable<string> } {
  const source: Source = { path, reachable: false, sites: new Map() };
  try {
    const head = files.head(path, HEAD_BYTES);
    const format = compiledFormatOf(head)?.name ?? (path.endsWith(".node") ? "an add-on" : undefined);
    if (format) source.sites.set("native-binary", { path, what: format });
    source.language = format ? undefined : languageOf(path, head) ?? loadedAs;
    if (!source.language) return { source, loads: [] };

    const text = files.text(path);
    const { sites, loads, problem, keepsLines } = readerOf(path, source.language)(text);
    if (problem && SELDOM_CODE.test(path)) return { source: { ...source, language: undefined }, loads: [] };
    const lineAt = lineFinder(text);
    for (const [capability, { offset, what }] of sites) {
      // A slice would keep the whole file in memory.
      source.sites.set(capability, {
        path,
        line: keepsLines ? lineAt(offset) : undefined,
        what: structuredClone(what),
      });
    }
    return { source: { ...source, problem }, loads };
  } catch (error) {
    return { source: { ...source, problem: messageOf(error) }, loads: [] };
  }
}

function readerOf(path: string, language: Language): (text: string) => Reading {
  if (language === "python") return readPython;
  return TYPESCRIPT.test(path) ? readTypeScript : readJavaScript;
}

function languageOf(path: string, head: string): Language | undefined {
  if (NOT_CODE.test(path) || SELDOM_CODE.test(path)) return undefined;
  if (/\.[cm]?[jt]sx?$/i.test(path) || /^#!.*\b(node|deno|bun)\b/.test(head)) return "javascript";
  return /\.(pyw?|pth)$/i.test(path) || /^#!.*\bpython/.test(head) ? "python" : undefined;
}
