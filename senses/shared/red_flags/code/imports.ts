import type { Language } from "../reading.ts";

/** A module that a file loads, and the names that it gives to the module or its members. */
interface Import {
  module: string;
  /** From the local name to the dotted name that it stands for. */
  aliases: [string, string][];
}

const ES_IMPORT = /(?:^|[;\n])[ \t]*(?:import|export)\b(?:([^;'"`()=]{1,1000}?)\bfrom)?\s{0,9}["']([^"'\n]+)["']/g;
const ES_CALL = /\b(?:require|import)\(["']([^"'\n]+)["']\)/g;
const RUST_MODULE = /\bmod (\w+);/g;
const PYTHON_IMPORT = /(?:^|[;\n])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^()]{1,1000}\)|[\w., \t]+)/g;

export function moduleName(specifier: string): string {
  return specifier.replace(/^(?:node|npm):/, "");
}

/** The import statements of a JavaScript, Python or Rust file. */
export function importsOf(source: string, language: Language): Import[] {
  if (language === "python") return Array.from(source.matchAll(PYTHON_IMPORT)).flatMap(pythonImports);
  if (language === "compiled") {
    return Array.from(source.matchAll(RUST_MODULE), ([, name]) => ({ module: `./${name}`, aliases: [] }));
  }
  if (language !== "javascript") return [];
  return Array.from(source.matchAll(ES_IMPORT)).filter(([, names = ""]) => !/^\s*type\s/.test(names)).map(esImport);
}

/** The modules that plain `require` and `import()` calls name, for a file that is not read token by token. */
export function requiredModules(source: string): string[] {
  return Array.from(source.matchAll(ES_CALL), ([, module]) => module);
}

function esImport([, names = "", module]: RegExpExecArray): Import {
  const [whole, members = ""] = names.split(/[{}]/);
  const name = moduleName(module);
  return {
    module,
    aliases: [
      ...renamings(whole).map(([local]): [string, string] => [local, name]),
      ...renamings(members).map(([local, member]): [string, string] => [local, `${name}.${member}`]),
    ],
  };
}

function pythonImports([, from, names]: RegExpExecArray): Import[] {
  const pairs = renamings(names.replace(/[()]/g, ""));
  if (from === undefined) return pairs.map(([local, module]) => ({ module, aliases: [[local, module]] }));
  const members = pairs.map(([local, member]): Import => ({
    module: `${from}.${member}`,
    aliases: [[local, `${from}.${member}`]],
  }));
  return [{ module: from, aliases: [] }, ...members];
}

/** Reads `a, b as c` as the pairs `[a, a]` and `[c, b]`. */
function renamings(list: string): [string, string][] {
  return list.split(",").map((item) => item.trim().split(/\s+/)).filter(([name]) => name)
    .map((words) => [words.at(-1)!, words[0]]);
}
