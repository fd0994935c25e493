import { holdsCredentials } from "../places.ts";
import { SECRET } from "../values.ts";
import type { Cursor } from "./cursor.ts";
import { ITEM_BREAK } from "./effects.ts";

const LONGEST_HEAD = 10;
const LONGEST_CONDITION = 16;
const NAMES_A_SECRET = /token|secret|key|pass|credential|aws/i;

/** At an `in` or `of`, the names to which a `for` gives each item. None if this is no loop. */
export function loopNames({ tokens, at }: Cursor): string[] {
  const before = tokens.slice(Math.max(at - LONGEST_HEAD, 0), at);
  const start = before.findLastIndex(({ type, text }) => type !== "string" && /^(?:for|in|of|[;={:])$/.test(text));
  if (before[start]?.text !== "for") return [];
  return before.slice(start + 1).filter(({ type }) => type === "name").map(({ text }) => text);
}

/** What stands for an item of `list`, where that is a secret or the path of one. The cursor is just past the list. */
export function secretItem(list: string, cursor: Cursor): string | undefined {
  if (list.includes(SECRET)) return picksSettings(cursor) ? undefined : SECRET;
  if (!list.startsWith(ITEM_BREAK)) return undefined;
  return list.split(ITEM_BREAK).find((path) => holdsCredentials(path) || holdsCredentials(`~/${path}`));
}

/** Whether the loop opens by choosing variables by a name such as `_proxy`, as honest installers do. */
function picksSettings({ tokens, at }: Cursor): boolean {
  const next = tokens.slice(at, at + LONGEST_CONDITION);
  const names = next.filter(({ type }) => type === "string");
  return next.find(({ type }) => type === "name")?.text === "if" && names.length > 0 &&
    !names.some(({ text }) => NAMES_A_SECRET.test(text));
}
