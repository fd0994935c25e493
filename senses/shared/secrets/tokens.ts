import { ANY_TOKEN, shapeOf, TOKEN_FORMATS } from "../../../contract/untrusted/token_formats.ts";
import type { Candidate } from "./candidate.ts";
import { isPlaceholderToken } from "./placeholders.ts";

/** No token is longer, so a longer match is encoded data that happens to start like one. */
const LONGEST_TOKEN = 10_000;
/** Base64 data spells every short prefix sooner or later. */
const ENDS_IN_BASE64 = /[A-Za-z0-9+/_-]{80}$/;
/** The claims of the sample token in most writing on JSON web tokens: subject 1234567890. */
const SAMPLE_CLAIMS = ".eyJzdWIiOiIxMjM0NTY3ODkwIi";
/** A signed link shows its key's ID by design. */
const IN_SIGNED_LINK = /(?:Credential|AWSAccessKeyId)=$/;

/** Providers' tokens, by their shape. */
export function* tokens(text: string): Iterable<Candidate> {
  for (const { 0: value, index: offset } of text.matchAll(ANY_TOKEN)) {
    const before = text.slice(Math.max(offset - 80, 0), offset);
    if (value.length > LONGEST_TOKEN || ENDS_IN_BASE64.test(before) || value.includes(SAMPLE_CLAIMS)) continue;
    const format = TOKEN_FORMATS.find((format) => new RegExp(`^${shapeOf(format)}`).test(value));
    if (!format || isPlaceholderToken(value.replace(format.prefix, ""))) continue;
    const minor = format.minor ?? IN_SIGNED_LINK.test(before);
    yield { name: format.name, value, offset, end: offset + value.length, minor, secretlint: format.secretlint };
  }
}
