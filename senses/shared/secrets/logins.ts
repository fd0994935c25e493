import { looksRandom } from "../../../contract/untrusted/redact.ts";
import type { Candidate } from "./candidate.ts";
import { isPlaceholderPassword } from "./placeholders.ts";

/** The ways to write a password beside the host that it opens. Each pattern starts with plain text, to be quick. */
const LOGINS: { name: string; pattern: RegExp; file?: RegExp }[] = [
  {
    name: "a password in a URL",
    // A port and a query, as in `host:80?to=a@b`, are no login.
    pattern:
      /:\/\/(?<user>[^\s/:@"'`<>]{0,128}):(?!\d+[?#,])(?<value>[^\s/"'`<>\\]{1,256})@(?<host>[\w.-]{1,255}|\[[\da-f:]{2,45}\])/gi,
  },
  {
    name: "a password in a URL",
    pattern:
      /jdbc:\w{1,20}:\/\/(?<host>[\w.-]{1,255})[:/;?](?:[^\s"'`]{0,300}?[?&;])?password=(?<value>[^\s"'`&;<\\]{1,256})/g,
  },
  {
    name: "a password for a host",
    pattern: /machine\s+(?<host>\S+)\s+login\s+(?<user>\S+)\s+password\s+(?<value>\S+)/g,
    file: /[._]netrc$/i,
  },
];

/** This machine, a container beside it, or a name that is kept for examples. */
const NO_REAL_HOST =
  /^(?:[\w-]+|127\.[\d.]+|0\.0\.0\.0|\[::1\]|host\.docker\.internal)$|(?:^|\.)(?:example(?:\.\w+)?|test|invalid|localhost)$/i;

/** Passwords in URLs of any scheme, in database connection strings and in `.netrc`. */
export function* logins(text: string, path: string): Iterable<Candidate> {
  for (const { name, pattern, file } of LOGINS) {
    if (file && !file.test(path)) continue;
    for (const { 0: whole, groups, index: offset } of text.matchAll(pattern)) {
      const { user = "", value, host } = groups!;
      if (value === user || isPlaceholderPassword(value)) continue;
      const isRealHost = !NO_REAL_HOST.test(host);
      if (!isRealHost && !looksRandom(value)) continue;
      const isPlainWords = /^[a-z_-]+$/.test(value) || value.length < 8;
      const purpose = `${looksRandom(user) ? "" : user}@${host}`;
      yield { name, value, offset, end: offset + whole.length, minor: !isRealHost || isPlainWords, purpose };
    }
  }
}
