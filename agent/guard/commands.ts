import { type Command, parseShell, type Pipeline, type Word } from "../../senses/shared/red_flags/shell/parse.ts";

/** Stands in a word for text that only the running shell knows. */
export const UNKNOWN = "\0";

const WRAPPERS = /^(sudo|doas|env|time|timeout|nohup|nice|exec|command|corepack|xargs)$/;
const SHELLS = /^(ba|z|da|k)?sh$/;
const WRAPPER_FLAGS_WITH_VALUE = /^-[ugCIn]$/;
const MOST_NESTED_SHELLS = 8;

export interface Invocation {
  /** The program's bare name, then its arguments. */
  words: string[];
  /** The variables set for it, as `NAME=value`. */
  settings: string[];
}

/** Every program that a shell line would start, seen through wrappers, substitutions and `sh -c`. */
export function invocationsIn(script: string, depth = 0): Invocation[] {
  if (depth > MOST_NESTED_SHELLS) throw new RangeError(`it nests more than ${MOST_NESTED_SHELLS} shells`);
  return commandsIn(parseShell(script)).flatMap(({ words, redirects }) => {
    const invocation = unwrapped(words.map(textOf));
    const [program = "", ...args] = invocation.words;
    if (program === "eval") return invocationsIn(args.join(" "), depth + 1);
    if (!SHELLS.test(program)) return [invocation];
    const inline = args.findIndex((arg) => /^-\w*c\w*$/.test(arg));
    const fed = redirects.filter(({ operator }) => operator.startsWith("<<")).map(({ target }) => textOf(target));
    return (inline < 0 ? fed : args.slice(inline + 1, inline + 2)).flatMap((inner) => invocationsIn(inner, depth + 1));
  });
}

function commandsIn(pipelines: readonly Pipeline[]): Command[] {
  return pipelines.flatMap(({ commands }) => commands).flatMap((command) => [
    command,
    ...commandsIn(command.group ?? []),
    ...command.words.flatMap(({ parts }) => parts).flatMap((part) => "script" in part ? commandsIn(part.script) : []),
  ]);
}

function textOf({ parts }: Word): string {
  return parts.map((part) => "text" in part ? part.text : UNKNOWN).join("");
}

function unwrapped(given: string[]): Invocation {
  const [words, settings]: string[][] = [[...given], []];
  for (let wrapped = false; words.length > 0; words.shift()) {
    const name = words[0].split(/[\\/]/).at(-1)!.replace(/\.(exe|cmd)$/i, "");
    if (/^\w+=/.test(words[0])) settings.push(words[0]);
    else if (WRAPPERS.test(name)) {
      wrapped = true;
      if (name === "xargs") words.push(UNKNOWN);
    } else if (wrapped && WRAPPER_FLAGS_WITH_VALUE.test(words[0])) words.shift();
    else if (!wrapped || !/^[-\d]/.test(words[0])) return { words: [name, ...words.slice(1)], settings };
  }
  return { words, settings };
}
