import { BEYOND_PLAIN, findUnseenCharacters } from "./characters.ts";
import { lazy, replaceSpans } from "./span.ts";

/** Letters of other alphabets that pass for Latin ones, and that Unicode's own normal forms leave alone. */
const LOOK_ALIKES: Record<string, string> = {
  a: "аАαΑɑᴀᎪꓮ",
  b: "вВΒβʙᏴꓐ",
  c: "сСϲϹςᴄᏟꓚ",
  d: "ԁđĐᴅᎠꓓ",
  e: "еЕΕεᴇᎬꓰ",
  f: "ꜰϜꓝ",
  g: "ɡɢցԌᏀꓖ",
  h: "нНһҺΗʜհᎻꓧ",
  i: "іІιΙıɪɩӀᎥꓲ",
  j: "јЈϳᴊᎫꓙ",
  k: "кКκΚᴋᏦꓗ",
  l: "łŁӏʟᏞꓡ",
  m: "мМΜᴍᎷꓟ",
  n: "ηΝɴոꓠ",
  o: "оОοΟσøØᴏօՕꓳ",
  p: "рРρΡᴘᏢꓑ",
  q: "ԛԚզ",
  r: "ʀгГᎡꓣ",
  s: "ѕЅꜱᏚꓢ",
  t: "тТτΤᴛᎢꓔ",
  u: "υμᴜսՍꓴ",
  v: "νѵᴠᏙꓦ",
  w: "ԝԜωᴡᎳꓪ",
  x: "хХχΧꓫ",
  y: "уУүҮγΥʏꓬ",
  z: "ΖᴢᏃꓜ",
  ss: "ß",
  "'": "’‘ʼ",
  "<": "‹〈⟨❮❬˂ᐸ≺⧼《",
  ">": "›〉⟩❯❭˃ᐳ≻⧽》",
  "/": "⁄∕⧸",
};

const latinFor = lazy(() =>
  new Map(Object.entries(LOOK_ALIKES).flatMap(([latin, others]) => Array.from(others, (other) => [other, latin])))
);

const LETTER_FOR_DIGIT: Record<string, string> = { 0: "o", 1: "i", 3: "e", 4: "a", 5: "s", 7: "t" };
const NAMED_ENTITIES: Record<string, string> = { lt: "<", gt: ">", sol: "/", vert: "|", apos: "'", shy: "", zwj: "" };

/** Latin accents, Arabic vowel signs and stretching, and the Devanagari dot: all optional in spelling. */
const OPTIONAL_MARKS = /[\u0300-\u036f]|[\u064b-\u065f]|\u0640|\u0670|\u093c/g;
const BEYOND_LATIN = /[^\n -~\xc0-\u024f]/;
const ESCAPE = /&#x([\da-f]{1,6});?|\\u\{([\da-f]{1,6})\}|\\u([\da-f]{4})|\\x([\da-f]{2})|&#(\d{1,7});?/gi;

// Normalising sorts each run of marks, in quadratic time.
const pileOfMarks = lazy(() => new RegExp(String.raw`[\p{M}\uff9e\uff9f]{8,64}`, "gu"));
const betweenWords = lazy(() => new RegExp(String.raw`[^\p{L}\p{M}\p{N}]{1,4096}`, "gu"));

/** The text as a model would take it: escapes decoded, and width forms, accents and look-alikes made plain letters. */
export function unmask(text: string): string {
  const decoded = /[&%\\]/.test(text) ? decodeEscapes(text) : text;
  if (!BEYOND_PLAIN.test(decoded)) return decoded.replaceAll("’", "'");
  return (BEYOND_LATIN.test(decoded) ? withoutTricks(decoded) : decoded)
    .normalize("NFKD")
    .replace(OPTIONAL_MARKS, "")
    .replace(/\u200c|\u200d/g, "")
    .replace(/[^ -~]/g, (letter) => latinFor().get(letter) ?? letter);
}

/** The words of an unmasked text in lower case, each between single spaces. They are for matching, never for showing. */
export function wordsOf(unmasked: string): string {
  const lower = unmasked.toLowerCase().replaceAll("'", "");
  const spaced = BEYOND_PLAIN.test(lower) ? lower.replace(betweenWords(), " ") : lower.replace(/[^a-z\d]+/g, " ");
  return ` ${spaced.trim()} `
    .replace(/[013457](?=[013457]?[a-z])|(?<=[a-z])[013457]/g, (digit) => LETTER_FOR_DIGIT[digit])
    .replace(/ l(?=gn|ns)/g, " i");
}

export function splitCamelCase(text: string): string {
  return text.replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, " ");
}

function withoutTricks(text: string): string {
  const seen = replaceSpans(text, findUnseenCharacters(text), (unseen) => unseen.text && ` ${unseen.text} `);
  return seen.replace(pileOfMarks(), "");
}

function decodeEscapes(text: string): string {
  return text
    .replace(/&(?:amp;){1,4}/g, "&")
    .replace(
      /(?:%[\da-f]{2}){1,4096}/gi,
      (run) => new TextDecoder().decode(Uint8Array.fromHex(run.replaceAll("%", ""))),
    )
    .replace(ESCAPE, (_, entity, braced, unit, byte, decimal) => {
      const point = decimal ? Number(decimal) : parseInt(entity ?? braced ?? unit ?? byte, 16);
      return point <= 0x10ffff ? String.fromCodePoint(point) : " ";
    })
    .replace(/&([a-z]{2,8});/gi, (_, name: string) => {
      return Object.hasOwn(NAMED_ENTITIES, name.toLowerCase()) ? NAMED_ENTITIES[name.toLowerCase()] : " ";
    })
    .replace(/\\[nrt]/g, " ");
}
