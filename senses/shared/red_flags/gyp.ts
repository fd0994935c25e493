// A `binding.gyp` is a Python literal, which node-gyp evaluates when a package is installed.
import { lineFinder } from "../text.ts";
import { type Token, tokensOf } from "./code/tokens.ts";
import { commandLine } from "./command_line.ts";

export interface GypCommand {
  command: string;
  line: number;
}

/** `<!(…)` runs while the file is read, and `>!(…)` and `^!(…)` a little later. */
const BRACKET = /[<>^]!@?(pymod_do_main)?\(|[()]/g;

/** What the file's expansions and actions run. Throws for a file that is a program, and not just data. */
export function gypCommands(text: string): GypCommand[] {
  const tokens = withStringsJoined(tokensOf(text, "python"));
  if (tokens.some(({ type }, index) => type === "name" && isMark(tokens[index - 1], "."))) {
    throw new Error("binding.gyp holds Python code, which node-gyp would run");
  }
  const lineAt = lineFinder(text);
  return tokens.flatMap(({ type, text, start }, index) => {
    if (type !== "string") return [];
    const isAction = text === "action" && isMark(tokens[index + 1], ":") && isMark(tokens[index + 2], "[");
    const commands = isAction ? [listAsCommand(tokens, index + 3)] : expansionsIn(text);
    return commands.map((command) => ({ command, line: lineAt(start) }));
  });
}

/** Python makes one string of those that stand side by side. */
function withStringsJoined(tokens: readonly Token[]): Token[] {
  const joined: Token[] = [];
  for (const token of tokens) {
    const last = joined.at(-1);
    if (token.type === "string" && last?.type === "string") last.text += token.text;
    else joined.push(token);
  }
  return joined;
}

/** An expansion inside another is a command of its own, and leaves a variable in the outer one. */
function expansionsIn(text: string): string[] {
  const commands: string[] = [];
  const open = [{ command: "", depth: 0 }];
  let from = 0;
  for (const { 0: bracket, 1: isModule, index } of text.matchAll(BRACKET)) {
    const inner = open.at(-1)!;
    inner.command += text.slice(from, index);
    from = index + bracket.length;
    if (bracket.length > 1) {
      inner.command += "$OUTPUT";
      open.push({ command: isModule ? "python3 -m " : "", depth: 0 });
    } else if (bracket === ")" && inner.depth === 0 && open.length > 1) {
      commands.push(open.pop()!.command);
    } else {
      inner.command += bracket;
      inner.depth += bracket === "(" ? 1 : -1;
    }
  }
  return commands.map((command) =>
    /^\s*\[/.test(command) ? listAsCommand(tokensOf(command.trim(), "python"), 1) : command
  );
}

function listAsCommand(tokens: readonly Token[], first: number): string {
  const words: string[] = [];
  for (let at = first; tokens[at]?.type === "string" || isMark(tokens[at], ","); at++) {
    if (tokens[at].type === "string") words.push(tokens[at].text);
  }
  return commandLine(words);
}

function isMark(token: Token | undefined, mark: string): boolean {
  return token?.type === "mark" && token.text === mark;
}
