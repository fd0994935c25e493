import type { Reading } from "../reading.ts";

/** One run of a program, with its words expanded. */
export interface Invocation {
  /** The program's name in lower case, with no folder and no `.exe`. */
  program: string;
  args: string[];
  /** What is piped into it. */
  input: string;
  mayFail: boolean;
  reading: Reading;
}

/** What is known of a family of programs. `run` notes what they do, and gives what they print. */
export interface Program {
  names: RegExp;
  run(invocation: Invocation): string;
}

export function operands(args: readonly string[]): string[] {
  return args.filter((arg) => !arg.startsWith("-"));
}

/** The value of an option, given as the next word or after `=`. */
export function optionValue(args: readonly string[], option: RegExp): string | undefined {
  for (const [index, arg] of args.entries()) {
    const [name] = arg.split("=", 1);
    if (option.test(name)) return name === arg ? args[index + 1] : arg.slice(name.length + 1);
  }
}

/** The words from the first operand on. `valued` matches the options that take the next word as their value. */
export function afterOptions(args: readonly string[], valued?: RegExp): string[] {
  let index = 0;
  while (index < args.length && /^-./.test(args[index])) index += valued?.test(args[index]) ? 2 : 1;
  return args.slice(index);
}

export function within(folder: string, path: string | undefined): string {
  if (path === undefined) return folder;
  return folder === "" || /^[/~$]/.test(path) ? path : `${folder}/${path}`.slice(0, 1000);
}
