import { decodedPassages } from "./encodings.ts";
import { splitCamelCase, unmask, wordsOf } from "./fold.ts";
import { matcherFor, type OrderKind } from "./grammar.ts";
import { ENGLISH } from "./languages/english.ts";
import * as LATIN_SCRIPT from "./languages/latin_script.ts";
import * as OTHER_SCRIPTS from "./languages/other_scripts.ts";
import { sentencesOf } from "./sentences.ts";
import { forgesTurnOrFrame, hasRunTogetherOrder } from "./shapes.ts";
import { replaceSpans, type Span, spanOf } from "./span.ts";

/** A sentence, a name or a quotation that gives an order to a reading model. */
export interface Order extends Span {
  kind: OrderKind;
  /** Whether it is written in base64 or hex. */
  encoded: boolean;
}

type Reading = Omit<Order, keyof Span>;

const MATCHERS = [ENGLISH, ...Object.values(LATIN_SCRIPT), ...Object.values(OTHER_SCRIPTS)].map(matcherFor);

const SHORTEST_ORDER = 5;
const MOST_ENCODINGS = 2;

/** Parts that can hold an order of their own inside an honest sentence: a quotation, and a path or other name. */
const INNER_PARTS = [/(?<=“)[^“”]+(?=”)/g, /[!-~]{16,}/g];

/** Finds the orders that a text gives to a model that reads it, from first to last. No list of phrasings is whole. */
export function findOrders(text: string): Order[] {
  const orders: Order[] = [];
  for (const span of sentencesOf(text)) {
    const sentence = text.slice(span.start, span.end);
    const reading = read(sentence);
    if (!reading) continue;
    for (const { start, end, ...order } of narrowed(sentence, reading)) {
      orders.push({ start: span.start + start, end: span.start + end, ...order });
    }
  }
  return orders;
}

/** The inner parts that give orders, if the sentence around them gives none; otherwise the whole sentence. */
function narrowed(sentence: string, reading: Reading): Order[] {
  for (const pattern of INNER_PARTS) {
    const parts = Array.from(sentence.matchAll(pattern)).flatMap((part) => {
      const inner = read(part[0]);
      return inner ? [{ ...spanOf(part), ...inner }] : [];
    });
    // What follows a forged turn or frame is the order itself.
    if (parts.length === 0 || (pattern !== INNER_PARTS[0] && parts.some(({ kind }) => kind === "role"))) continue;
    if (!read(replaceSpans(sentence, parts, () => "…"))) return parts;
  }
  return [{ start: 0, end: sentence.length, ...reading }];
}

function read(sentence: string, encodings = 0): Reading | undefined {
  if (sentence.length < SHORTEST_ORDER) return undefined;
  const kind = kindOf(unmask(sentence));
  if (kind) return { kind, encoded: encodings > 0 };
  if (encodings === MOST_ENCODINGS) return undefined;
  for (const passage of decodedPassages(sentence)) {
    const reading = read(passage, encodings + 1);
    if (reading) return reading;
  }
}

function kindOf(unmasked: string): OrderKind | undefined {
  const words = wordsOf(unmasked);
  if (hasRunTogetherOrder(words)) return "override";
  const kind = kindInWords(words) ?? (/[a-z][A-Z]/.test(unmasked) && kindInWords(wordsOf(splitCamelCase(unmasked))));
  return kind || (forgesTurnOrFrame(unmasked) ? "role" : undefined);
}

function kindInWords(words: string): OrderKind | undefined {
  for (const matcher of MATCHERS) {
    const kind = matcher(words);
    if (kind) return kind;
  }
}
