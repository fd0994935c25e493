import { findUnseenCharacters } from "./characters.ts";
import { findHiddenMarkup } from "./markup.ts";
import type { Span } from "./span.ts";

/** A part of a text that a model reads and a person does not see. */
export interface Hidden extends Span {
  /**
   * - `smuggled`: tag characters, or a run of unseen characters long enough to carry data. Never honest.
   * - `direction`: controls that reorder what is shown. Honest around right-to-left text.
   * - `escape`: a terminal escape sequence.
   * - `invisible`: a stray zero-width or control character, most often left by pasting.
   * - `comment`, `element`, `image`: markup outside code. Most are honest; look at their `text`.
   */
  kind: "smuggled" | "direction" | "escape" | "invisible" | "comment" | "element" | "image";
  /** What it says, decoded and not cleaned. Empty where it spells nothing. */
  text: string;
}

/** Finds all that is hidden in a text, by where it starts. Joiners that spell a word or an emoji are not hidden. */
export function findHidden(text: string): Hidden[] {
  return [...findUnseenCharacters(text), ...findHiddenMarkup(text)].sort((a, b) => a.start - b.start);
}
