import { looksRandom } from "../../../contract/untrusted/redact.ts";
import type { Candidate } from "./candidate.ts";
import { isPlaceholderPassword } from "./placeholders.ts";

/** A port and a query, as in `host:80?to=a@b`, are no login. */
const URL_WITH_PASSWORD =
  /:\/\/([^\s/:@"'`<>]{0,128}):(?!\d+[?#,])([^\s/"'`<>\\]{1,256})@([\w.-]{1,255}|\[[\da-f:]{2,45}\])/gi;

/** This machine, a container beside it, or a name that is kept for examples. */
const NO_REAL_HOST =
  /^(?:[\w-]+|127\.[\d.]+|0\.0\.0\.0|\[::1\]|host\.docker\.internal)$|(?:^|\.)(?:example(?:\.\w+)?|test|invalid|localhost)$/i;

/** Passwords in URLs of any scheme, database connection strings among them. */
export function* urlPasswords(text: string): Iterable<Candidate> {
  for (const { 0: whole, 1: user, 2: value, 3: host, index: offset } of text.matchAll(URL_WITH_PASSWORD)) {
    if (value === user || isPlaceholderPassword(value)) continue;
    const isRealHost = !NO_REAL_HOST.test(host);
    if (!isRealHost && !looksRandom(value)) continue;
    const isPlainWords = /^[a-z_-]+$/.test(value) || value.length < 8;
    yield {
      name: "a password in a URL",
      value,
      offset,
      end: offset + whole.length,
      minor: !isRealHost || isPlainWords,
      purpose: `${looksRandom(user) ? "" : user}@${host}`,
    };
  }
}
