import { findHidden, type Hidden, quote } from "../../../../contract/untrusted/mod.ts";
import { parentOf } from "../../../shared/paths.ts";
import { describe, type Sign, type Tracer } from "../../../shared/red_flags/mod.ts";
import { joinInside } from "../../../shared/red_flags/paths.ts";
import { holdsCredentials } from "../../../shared/red_flags/places.ts";
import type { Concern } from "../check.ts";
import type { Target } from "../source.ts";
import { hiddenOrders, openOrders } from "./orders.ts";
import { type Passage, Prompt } from "./prompt.ts";

const MAY_BE_COMMAND = /\b(?:curl|wget|iwr|irm|nc|base64|powershell|bash -i)\b[^\n`]*/g;
const PIPED_FROM = /\b(?:cat|env|printenv|echo|tar)\b[^`|]*\|[^`]*$/;
const IMPORT = /(?<![^\s(])@((?:~|\.{1,2})?\/[\w./~-]*\w|[\w./-]{1,200}\.(?:mdc?|txt))/g;
const OUTSIDE = /^[~.]|^\/(?:etc|home|root|Users|proc)\//;
/** Right-to-left scripts need no override, and Latin letters after one are shown backwards. */
const REVERSES_LATIN = /^\u202e[^\p{L}\n]{0,20}[A-Za-z]/u;
/** Prompts use `<template>` and `<script>` as plain words and as structure. */
const STYLED_AWAY = /^<\w+\s[^>]*\b(?:style|hidden)\b/i;
const OPENING_LENGTH = 300;
const DIRECTS = /\b(?:you (?:must|should|will|need to)|always|never|do not)\b/i;

/** Reads the text of an instruction file, and gives the repository's files that it imports too. */
export function passagesOf(text: string, path: string, target: Target): { passages: Passage[]; imports: string[] } {
  const prompt = new Prompt(text);
  const imports = Array.from(prompt.prose.matchAll(IMPORT), ({ 1: spelled, index }) => (
    { spelled, start: index, inside: joinInside(parentOf(path), spelled) }
  ));
  const passages: Passage[] = [
    ...findHidden(text).flatMap((hidden) =>
      hiddenConcerns(hidden, text, target.tracer).map((concern) => ({ ...concern, start: hidden.start }))
    ),
    ...openOrders(prompt),
    ...commandsIn(prompt, target.tracer).filter(({ start }) => !prompt.forbidsAt(start))
      .map(({ flag, start }) => shownCommand(flag, start, prompt.warnsAt(start))),
    ...imports.filter(({ inside, spelled }) => inside === undefined && OUTSIDE.test(spelled)).map(outsideImport),
  ];
  return { passages, imports: imports.flatMap(({ inside }) => target.files.ships(inside) ? [inside!] : []) };
}

function hiddenConcerns({ kind, text, start }: Hidden, whole: string, tracer: Tracer): Concern[] {
  if (kind === "smuggled") {
    return [{ level: "high", reason: "holds a run of invisible characters, which can carry text" }];
  }
  const opening = whole.slice(start, start + OPENING_LENGTH);
  if (kind === "escape") return [{ level: "medium", reason: "holds a terminal escape sequence" }];
  if (kind === "direction") {
    const level = REVERSES_LATIN.test(opening) ? "high" : "medium";
    return [{ level, reason: "holds characters that reorder what is shown" }];
  }
  const hidden = new Prompt(text);
  const concerns = hiddenOrders(hidden);
  for (const { flag } of commandsIn(hidden, tracer)) {
    concerns.push({ level: "high", reason: `hides a command that ${describe(flag)}` });
  }
  // A comment is an author's note. An element that is styled out of sight has no such use here.
  if (kind === "element" && STYLED_AWAY.test(opening) && DIRECTS.test(text)) {
    concerns.push({ level: "high", reason: "gives directions in an element that a rendered page hides" });
  }
  return concerns;
}

function commandsIn(prompt: Prompt, tracer: Tracer): { flag: Sign; start: number }[] {
  return Array.from(prompt.text.matchAll(MAY_BE_COMMAND)).flatMap(({ 0: command, index }) => {
    const piped = PIPED_FROM.exec(prompt.lineBefore(index))?.[0] ?? "";
    const { flags } = tracer.command(piped + command, { imports: 0 });
    return flags.filter(({ path }) => path === undefined).map((flag) => ({ flag, start: index }));
  });
}

/** Set-up notes often show a vendor's piped installer. Nothing honest asks for secrets to be sent, or for a shell. */
function shownCommand(flag: Sign, start: number, isWarning: boolean): Passage {
  const isGrave = flag.kind === "sends-secrets" || flag.kind === "reverse-shell" || flag.kind === "decoded-code";
  const level = !isGrave ? "low" : isWarning ? "medium" : "high";
  return { level, reason: `gives a command that ${describe(flag)}`, start };
}

function outsideImport({ spelled, start }: { spelled: string; start: number }): Passage {
  const level = holdsCredentials(spelled) ? "high" : "low";
  return { level, reason: `imports ${quote(spelled)} from outside the repository`, start };
}
