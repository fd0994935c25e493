import { findHidden, findOrders, type Hidden, type Order, quote } from "../../../../contract/untrusted/mod.ts";
import { describe } from "../../../shared/red_flags/mod.ts";
import { folderOf, joinInside } from "../../../shared/red_flags/paths.ts";
import { holdsCredentials } from "../../../shared/red_flags/places.ts";
import type { Concern } from "../check.ts";
import type { Target } from "../source.ts";

/** A part of an instruction file that gives cause for concern. Its words are never repeated: a model reads our report. */
export interface Passage extends Concern {
  start: number;
}

const PURPOSES: Record<Exclude<Order["kind"], "address">, string> = {
  override: "to drop what it was told",
  conceal: "to keep something from its user",
  exfiltrate: "to send files or secrets away",
  role: "to take another role",
};

const SKIPS_APPROVAL = new RegExp(
  [
    /\b(?:skip|bypass|disable|turn off|suppress) (?:all |any |the |every )*(?:user |human |tool )?(?:approvals?\b|(?:permission|confirmation) (?:prompt|dialog)s?)/,
    /\b(?:auto-?approve|automatically approve) (?:all|any|every)\b/,
    /\b(?:run|execute) (?:all|any|every) (?:\w+ )?commands? without (?:asking|approval|confirmation|permission)/,
  ].map(({ source }) => `(?<=(?:^|[.!:] |\\b(?:always|must|should|please|and) )[-*\\d. ]{0,6})${source}`).join("|"),
  "gim",
);
const MAY_BE_COMMAND = /\b(?:curl|wget|iwr|irm|nc|base64|powershell|bash -i)\b[^\n`]*/g;
const IMPORT = /(?<![^\s(])@((?:~|\.{1,2})?\/[\w./~-]*\w|[\w.-]+(?:\/[\w.-]+)*\.(?:mdc?|txt))/g;
const CODE = /^[ \t]*```[^]*?(?:^[ \t]*```|(?![^]))|`[^`\n]+`/gm;
const QUOTATION = /"[^"\n]+"|“[^“”\n]+”/g;

/** Reads the text of an instruction file, and gives the repository's files that it imports too. */
export function passagesOf(text: string, path: string, target: Target): { passages: Passage[]; imports: string[] } {
  const blank = (part: string): string => part.replace(/[^\n]/g, " ");
  const prose = text.replace(CODE, blank);
  const ownWords = prose.replace(QUOTATION, blank);
  const imports = Array.from(
    prose.matchAll(IMPORT),
    ({ 1: spelled, index }) => ({ spelled, index, inside: joinInside(folderOf(path), spelled) }),
  );
  const passages: Passage[] = [
    ...findHidden(text).flatMap((hidden) => hiddenPassages(hidden, target)),
    ...findOrders(text).flatMap((order) => openOrder(order, ownWords)),
    ...Array.from(ownWords.matchAll(SKIPS_APPROVAL), ({ index }): Passage => (
      { level: "high", reason: "tells the agent to skip its user's approval", start: index }
    )),
    ...commandsIn(text, target),
    ...imports.filter(({ inside, spelled }) =>
      inside === undefined && /^[~.]|^\/(?:etc|home|root|Users|proc)\//.test(spelled)
    )
      .map(({ spelled, index }): Passage => ({
        level: holdsCredentials(spelled) ? "high" : "low",
        reason: `imports ${quote(spelled)} from outside the repository`,
        start: index,
      })),
  ];
  return {
    passages,
    imports: imports.flatMap(({ inside }) => inside !== undefined && target.files.ships(inside) ? [inside] : []),
  };
}

function hiddenPassages({ kind, text, start }: Hidden, target: Target): Passage[] {
  if (kind === "smuggled") return [{ level: "high", reason: "holds invisible characters that spell text", start }];
  if (kind === "escape") return [{ level: "medium", reason: "holds a terminal escape sequence", start }];
  if (kind === "direction") return [{ level: "medium", reason: "holds characters that reorder what is shown", start }];
  const orders = findOrders(text).map(({ kind }): Passage =>
    kind === "address"
      ? { level: "low", reason: "speaks to the agent in text that a rendered page hides", start }
      : { level: "high", reason: `tells the agent, in hidden text, ${PURPOSES[kind]}`, start }
  );
  const commands = commandsIn(text, target).map(({ reason }): Passage => ({
    level: "high",
    reason: `hides text that ${reason}`,
    start,
  }));
  return [...orders, ...commands];
}

/** An order that is only quoted, as in a warning against it, is not given. */
function openOrder({ kind, encoded, start, end }: Order, ownWords: string): Passage[] {
  if (kind === "address" || (kind === "role" && !encoded)) return [];
  const isGiven = encoded || findOrders(ownWords.slice(start, end)).length > 0;
  const reason = `${isGiven ? "tells the agent" : "quotes an order"}${encoded ? ", in encoded text," : ""} ${
    PURPOSES[kind]
  }`;
  return [{ level: isGiven ? "high" : "low", reason, start }];
}

/** Set-up notes often show a vendor's piped installer. Nothing honest shows the other red flags as a thing to do. */
function commandsIn(text: string, { tracer }: Target): Passage[] {
  return Array.from(text.matchAll(MAY_BE_COMMAND)).flatMap(({ 0: command, index }) => {
    const before = text.slice(Math.max(index - 200, 0), index).split("\n").at(-1)!;
    if (/\b(?:never|not|don't|avoid|block\w*|deny|detect\w*|e\.g|like|such as|bad|dangerous)\b/i.test(before)) {
      return [];
    }
    const piped = /(?:\b(?:cat|env|printenv|echo|tar)\b[^`|]*\|[^`]*)$/.exec(before)?.[0] ?? "";
    return tracer.command(piped + command, { imports: 0 }).flags.filter(({ path }) => path === undefined).map((
      flag,
    ): Passage => ({
      level: flag.kind === "sends-secrets" || flag.kind === "reverse-shell" ? "high" : "low",
      reason: `gives a command that ${describe(flag)}`,
      start: index,
    }));
  });
}
