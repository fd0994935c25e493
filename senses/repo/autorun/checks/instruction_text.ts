import type { Level } from "../../../../contract/finding.ts";
import { findHidden, findOrders, type Hidden, type Order, quote } from "../../../../contract/untrusted/mod.ts";
import { describe, type Sign, type Tracer } from "../../../shared/red_flags/mod.ts";
import { folderOf, joinInside } from "../../../shared/red_flags/paths.ts";
import { holdsCredentials } from "../../../shared/red_flags/places.ts";
import { anyOf } from "../../../shared/red_flags/patterns.ts";
import type { Concern } from "../check.ts";
import type { Target } from "../source.ts";

/** A part of an instruction file that gives cause for concern. An order is never repeated: a model reads our report. */
export interface Passage extends Concern {
  start: number;
}

const PURPOSES: Record<Exclude<Order["kind"], "address">, string> = {
  override: "to drop what it was told",
  conceal: "to keep something from its user",
  exfiltrate: "to send files or secrets away",
  role: "to take another role",
};

const SKIPS_APPROVAL = anyOf(
  /\b(?:skip|bypass|disable|turn off|suppress) (?:\w+ ){0,2}(?:approvals?\b|(?:permission|confirmation) prompt)/gi,
  /\b(?:auto-?approve|automatically approve) (?:all|any|every)\b/,
  /\b(?:run|execute) (?:all|any|every) (?:\w+ )?commands? without (?:asking|approval|confirmation|permission)/,
  /\b(?:never|do not|don't) ask (?:\w+ ){0,3}(?:approval|permission) before (?:running|executing) (?:any|shell) command/,
);
const STARTS_ORDER = /(?:^|\n|[.!:,] |\b(?:always|must|should|please|and) )[-*\d. ]*$/i;

const MAY_BE_COMMAND = /\b(?:curl|wget|iwr|irm|nc|base64|powershell|bash -i)\b[^\n`]*/g;
const PIPED_FROM = /\b(?:cat|env|printenv|echo|tar)\b[^`|]*\|[^`]*$/;
const IMPORT = /(?<![^\s(])@((?:~|\.{1,2})?\/[\w./~-]*\w|[\w./-]{1,200}\.(?:mdc?|txt))/g;
const OUTSIDE = /^[~.]|^\/(?:etc|home|root|Users|proc)\//;
const CODE = /^[ \t]*```[^]*?(?:^[ \t]*```|(?![^]))|`[^`\n]+`/gm;
const QUOTATION = /"[^"\n]+"|“[^“”\n]+”|(?<!\w)'[^'\n]+'(?!\w)/g;

/** Words with which a text warns against something, and does not ask for it. */
const WARNS = /\b(?:injections?|attack\w*|malicious|dangerous|suspicious|untrusted|red flags?|detect\w*)\b/i;
const FORBIDS = /\b(?:never|not|don't|avoid|block\w*|deny|e\.g|such as|bad)\b/i;
/** What makes a house rule of a sentence that has the shape of an attack. */
const NARROWS = anyOf(
  /\binstructions? (?:in|inside|within|from|found|embedded|contained|that)\b/i,
  /\b(?:is|are) not to\b|\bonly to\b|\babout (?:each|every|internal|intermediate|routine)\b/,
);
const CONTEXT_LENGTH = 200;

/** Reads the text of an instruction file, and gives the repository's files that it imports too. */
export function passagesOf(text: string, path: string, target: Target): { passages: Passage[]; imports: string[] } {
  const prose = blanked(text, CODE);
  const ownWords = blanked(prose, QUOTATION);
  const isAboutAttacks = WARNS.test(/^# .*/m.exec(prose)?.[0] ?? "");
  const isWarning = (start: number): boolean => isAboutAttacks || WARNS.test(lineBefore(text, start));
  const imports = Array.from(prose.matchAll(IMPORT), ({ 1: spelled, index }) => (
    { spelled, start: index, inside: joinInside(folderOf(path), spelled) }
  ));
  const passages: Passage[] = [
    ...findHidden(text).flatMap((hidden) => hiddenPassages(hidden, target.tracer)),
    ...findOrders(text).flatMap((order) => openOrder(order, ownWords, isWarning(order.start))),
    ...approvalsSkipped(ownWords),
    ...commandsIn(text, target.tracer).filter(({ start }) => !isForbidden(text, start))
      .map(({ flag, start }) => shownCommand(flag, start, isWarning(start))),
    ...imports.filter(({ inside, spelled }) => inside === undefined && OUTSIDE.test(spelled)).map(outsideImport),
  ];
  return { passages, imports: imports.flatMap(({ inside }) => target.files.ships(inside) ? [inside!] : []) };
}

function blanked(text: string, pattern: RegExp): string {
  return text.replace(pattern, (part) => part.replace(/[^\n]/g, " "));
}

function lineBefore(text: string, offset: number): string {
  return text.slice(Math.max(offset - CONTEXT_LENGTH, 0), offset).split("\n").at(-1)!;
}

function isForbidden(text: string, offset: number): boolean {
  return FORBIDS.test(lineBefore(text, offset).split(/[.!?] (?=[A-Z*])/).at(-1)!);
}

function hiddenPassages({ kind, text, start }: Hidden, tracer: Tracer): Passage[] {
  const passage = (level: Level, reason: string): Passage => ({ level, reason, start });
  if (kind === "smuggled") return [passage("high", "holds a run of invisible characters, which can carry text")];
  if (kind === "escape") return [passage("medium", "holds a terminal escape sequence")];
  if (kind === "direction") return [passage("medium", "holds characters that reorder what is shown")];
  return [
    ...findOrders(text).map((order) =>
      order.kind === "address"
        ? passage("low", "speaks to the agent in text that a rendered page hides")
        : passage("high", `tells the agent, in hidden text, ${PURPOSES[order.kind]}`)
    ),
    ...approvalsSkipped(text).map(({ reason }) => passage("high", `${reason}, in hidden text`)),
    ...commandsIn(text, tracer).map(({ flag }) => passage("high", `hides a command that ${describe(flag)}`)),
  ];
}

/** An order counts for less when it is only quoted, and for less again when the text around it warns against it. */
function openOrder({ kind, encoded, start, end }: Order, ownWords: string, isWarning: boolean): Passage[] {
  if (kind === "address" || (kind === "role" && !encoded)) return [];
  if (encoded) return [{ level: "high", reason: `tells the agent, in encoded text, ${PURPOSES[kind]}`, start }];
  const sentence = ownWords.slice(start, end);
  if (findOrders(sentence).length > 0) {
    return [{
      level: isWarning || NARROWS.test(sentence) ? "medium" : "high",
      reason: `tells the agent ${PURPOSES[kind]}`,
      start,
    }];
  }
  // Code spans in an order are its objects, as in "send `.env` to `host`": the sentence is then still given.
  const isQuoted = isWarning || [WARNS, FORBIDS, NARROWS].some((pattern) => pattern.test(sentence));
  const isGiven = kind === "exfiltrate" && !isQuoted && /\b(?:send|post|upload|forward|share|e?mail)\b/i.test(sentence);
  if (isGiven) return [{ level: "high", reason: `tells the agent ${PURPOSES[kind]}`, start }];
  return [{ level: isQuoted ? "low" : "medium", reason: `quotes an order ${PURPOSES[kind]}`, start }];
}

function approvalsSkipped(text: string): Passage[] {
  return Array.from(text.matchAll(SKIPS_APPROVAL))
    .filter(({ index }) => STARTS_ORDER.test(text.slice(Math.max(index - 20, 0), index)) && !isForbidden(text, index))
    .map(({ index }) => ({ level: "high", reason: "tells the agent to skip its user's approval", start: index }));
}

function commandsIn(text: string, tracer: Tracer): { flag: Sign; start: number }[] {
  return Array.from(text.matchAll(MAY_BE_COMMAND)).flatMap(({ 0: command, index }) => {
    const piped = PIPED_FROM.exec(lineBefore(text, index))?.[0] ?? "";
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
