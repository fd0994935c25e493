import { quote } from "../../../../contract/untrusted/mod.ts";
import { type Graph, type Identity, type Locked, notA, type Root } from "../graph.ts";

const VERBS = /^(module|go|toolchain|godebug|require|exclude|replace|retract|tool|ignore)$/;

/** From this version of Go on, `go.mod` lists every module that a build needs. */
const FIRST_COMPLETE_MINOR = 17;

interface Directive {
  verb: string;
  words: string[];
  indirect: boolean;
  line: number;
}

/** Reads `go.mod`. It records no edges, so an indirect module has no path from a direct one. */
export function read(text: string): Graph {
  const directives = Map.groupBy(directivesOf(text), ({ verb }) => verb);
  const replacements = new Map<string, Locked>();
  for (const { words, line } of directives.get("replace") ?? []) {
    const arrow = words.indexOf("=>");
    if (arrow < 1 || arrow === words.length - 1) throw unexpected(line);
    replacements.set(words.slice(0, arrow).join(" "), { ...replacementOf(words[0], words.slice(arrow + 1)), line });
  }

  const packages = new Map<string, Locked>();
  const roots: Root[] = [];
  for (const { words: [name, version], indirect, line } of directives.get("require") ?? []) {
    if (version === undefined) throw unexpected(line);
    const id = `${name} ${version}`;
    packages.set(id, replacements.get(id) ?? replacements.get(name) ?? { ...moduleOf(name, version), line });
    if (!indirect) roots.push({ id, dev: false });
  }

  const [go, toolchain] = ["go", "toolchain"].map((verb) => directives.get(verb)?.[0].words[0]);
  const isComplete = packages.size === 0 || Number(go?.split(/\D/)[1]) >= FIRST_COMPLETE_MINOR;
  return {
    packages,
    roots,
    notes: go === undefined ? [] : [describeGo(go, toolchain)],
    gaps: isComplete ? [] : [`is for a Go before 1.${FIRST_COMPLETE_MINOR}, so it may leave out indirect modules`],
  };
}

/** Both lines are lower bounds, so neither says which standard library a build has. */
function describeGo(go: string, toolchain: string | undefined): string {
  const shown = (version: string): string => /^(go)?\d[\w.]{0,15}$/.test(version) ? version : quote(version);
  return `needs Go ${shown(go)} or later${toolchain ? `, and prefers the toolchain ${shown(toolchain)}` : ""}; ` +
    "the standard library is not locked, and so not vetted";
}

function moduleOf(name: string, version: string): Identity {
  return { name, ...(/^v\d/.test(version) ? { version: version.slice(1) } : { range: version }), source: "registry" };
}

/** A replacement with no version is a folder. */
function replacementOf(replaced: string, [name, version]: string[]): Identity {
  if (version === undefined) return { name: replaced, source: "path" };
  return { ...moduleOf(name, version), aliases: name === replaced ? [] : [replaced] };
}

function directivesOf(text: string): Directive[] {
  const directives: Directive[] = [];
  let block: string | undefined;
  for (const [index, content] of text.split("\n").entries()) {
    const [code, comment = ""] = content.split("//");
    const words = code.match(/"[^"]*"|`[^`]*`|[()]|[^\s()]+/g)?.map((word) => word.replace(/["`]/g, "")) ?? [];
    if (words.length === 0) continue;
    const verb = block ?? words.shift()!;
    if (!VERBS.test(verb)) throw unexpected(index + 1);
    if (words[0] === "(" || words[0] === ")") block = words.at(-1) === "(" ? verb : undefined;
    else directives.push({ verb, words, indirect: /^\s*indirect\b/.test(comment), line: index + 1 });
  }
  if (block) throw new SyntaxError(`its last ${block} block is never closed`);
  return directives;
}

function unexpected(line: number): SyntaxError {
  return notA(`a Go module (at line ${line})`);
}
