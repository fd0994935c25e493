import { lineFinder } from "../../../shared/text.ts";
import { commandLine } from "../source.ts";
import type { Check, Runner } from "../check.ts";
import { UNASKED } from "../gates.ts";

/** `<!(command)` and `<!@(command)` run while the file is read. They reach to the end of their string. */
const EXPANSION = /(["'])(?:[^"'\n<]{0,200})<!@?\(((?:\\.|(?!\1).){1,4000})\1/g;
const ACTION = /["']action["']\s*:\s*\[([^\]]{1,4000})\]/g;

export const bindingGyp: Check = {
  files: /binding\.gyp/,
  kind: "install-hook",
  trigger: "install",
  gate: UNASKED,
  find(file): Runner[] {
    const text = file.text.replace(/^[ \t]*#.*/gm, (comment) => " ".repeat(comment.length));
    const lineAt = lineFinder(text);
    const commands = [
      ...text.matchAll(EXPANSION).map(({ 2: inner, index }) => ({
        runs: inner.slice(0, inner.lastIndexOf(")")).replace(/\\(["'\\])/g, "$1"),
        index,
      })),
      ...text.matchAll(ACTION).map(({ 1: list, index }) => ({
        runs: commandLine(Array.from(list.matchAll(/"([^"]*)"|'([^']*)'/g), (word) => word[1] ?? word[2])),
        index,
      })),
    ];
    return [
      { name: "native build file", runs: "node-gyp rebuild", line: 1 },
      ...commands.map(({ runs, index }) => ({
        name: "native build file",
        runs,
        line: lineAt(index),
        trace: file.trace(runs),
      })),
    ];
  },
};
