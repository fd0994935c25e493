import type { Capability } from "../schema.ts";
import { Reading } from "./reading.ts";

/** By the dotted name of what is imported or used. */
const NAMES: [Capability, RegExp][] = [
  [
    "process",
    /^(subprocess|pty|multiprocessing|os\.(system|popen|fork|startfile|posix_spawnp?|(exec|spawn)[lv]p?e?))$/,
  ],
  ["network", /^(socket|urllib\.request|urllib[23]|http\.client|requests|httpx|aiohttp|ftplib|smtplib)$/],
  ["environment", /^os\.(environ|getenv)$/],
  ["file-write", /^(os\.(remove|unlink|rename|replace|makedirs|mkdir|chmod)|shutil\.(copy\w*|move|rmtree))$/],
  ["dynamic-code", /^marshal\.loads$/],
  ["native-binary", /^(ctypes|cffi)$/],
];

const COMMENT_OR_STRING = /#.*|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?/g;
/** Strings this short are kept, since a file's mode or a module's name is one. */
const KEPT_STRING = /^["'][\w+]{1,12}["']$/;
const IMPORT = /(?<=^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^()]*\)|[\w.,* \t]+)/gm;
const USE = /(?<![\w.])(?:os|shutil|marshal)\.\w+|(?<=__import__\(["'])\w+/g;
const CALLS: [Capability, RegExp][] = [
  ["dynamic-code", /(?<![\w.]|def )(exec|eval)\(/],
  ["file-write", /\b(open)\([^\n]{0,200}?["'][wax][bt+]{0,2}["']/],
  ["file-write", /\.(write_text|write_bytes)\(/],
];
const PACKER = /\b(__pyarmor__|pytransform)\b/;

export function readPython(text: string): Reading {
  const reading = new Reading();
  const code = text.replace(COMMENT_OR_STRING, (part) => KEPT_STRING.test(part) ? part : part.replace(/./g, " "));
  for (const { 1: from, 2: names, index } of code.matchAll(IMPORT)) {
    const members = names.split(",").flatMap((item) => /[\w.]+/.exec(item) ?? []);
    const modules = from ? [from, ...members.map((member) => `${from.replace(/\.$/, "")}.${member}`)] : members;
    for (const module of modules) {
      reading.noteFrom(NAMES, module, index);
      reading.loads.add(pathOf(module));
    }
  }
  for (const { 0: name, index } of code.matchAll(USE)) reading.noteFrom(NAMES, name, index);
  for (const [capability, pattern] of [...CALLS, ["obfuscation", PACKER] as const]) {
    const match = pattern.exec(code);
    if (match) reading.note(capability, match.index, match[1]);
  }
  return reading;
}

/** `a.b` is `/a/b`, `.a` is `./a`, and `..a` is `./../a`. */
function pathOf(module: string): string {
  const dots = /^\.*/.exec(module)![0].length;
  return (dots === 0 ? "/" : `./${"../".repeat(dots - 1)}`) + module.slice(dots).replaceAll(".", "/");
}
