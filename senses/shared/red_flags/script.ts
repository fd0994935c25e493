import { readCode } from "./code/read.ts";
import { noteHiding } from "./hiding.ts";
import { readPowerShell } from "./powershell.ts";
import { type Call, type Language, type Reader, Reading } from "./reading.ts";
import { readBatch, readShell } from "./shell/read.ts";
import type { Sign } from "./sign.ts";
import { withoutMarks } from "./values.ts";

/** What one command or file does by itself, and what else it sets off. */
export interface Script {
  signs: Sign[];
  calls: Call[];
  hosts: string[];
  programs: string[];
  /** Why a part of it went unread. It completes "It was not read: …". */
  unread?: string;
}

const READERS: Record<Language, Reader> = {
  shell: readShell,
  batch: readBatch,
  powershell: readPowerShell,
  javascript: readCode,
  python: readCode,
  ruby: readCode,
  php: readCode,
  compiled: readCode,
};

/** Each language with the ends of its files' names, and the programs that a `#!` line names for it. */
const LANGUAGES: [Language, extension: RegExp, interpreter?: RegExp][] = [
  ["javascript", /\.[cm]?[jt]sx?$/i, /\b(?:node|deno|bun|tsx|zx)\b/],
  ["python", /\.pyw?$/i, /\b(?:python|uv)/],
  ["ruby", /\.(?:rb|pl)$/i, /\b(?:ruby|perl)\b/],
  ["php", /\.php$/i, /\bphp\b/],
  ["powershell", /\.psm?1$/i, /\bpwsh\b/],
  ["batch", /\.(?:bat|cmd)$/i],
  ["compiled", /\.(?:rs|go)$/i],
];

export function scriptLanguage(path: string, source: string): Language {
  const shebang = /^#!.{0,200}/.exec(source)?.[0];
  const row = LANGUAGES.find(([, extension, interpreter]) =>
    shebang ? interpreter?.test(shebang) : extension.test(path)
  );
  return row?.[0] ?? "shell";
}

/** Throws a `RangeError` for a text that nests or expands past the limits. */
export function readScript(text: string, language: Language, { isCommand = false } = {}): Script {
  const source = withoutMarks(text);
  const reading = new Reading(source, READERS);
  noteHiding(source, reading, { isCommand });
  reading.run(source, language);
  const { signs, calls, hosts, programs, unread } = reading;
  return { signs, calls, hosts: [...hosts], programs: [...programs], unread };
}
