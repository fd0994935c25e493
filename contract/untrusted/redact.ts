import { ANY_TOKEN } from "./token_formats.ts";

const MASK = "[redacted]";

/** A PEM or PGP private key, up to its end line or, in a text that was cut short, as far as key material goes. */
const PRIVATE_KEY = /(-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----)((?:[\w\s+/=\\:,."']|-(?!--))*)/g;
const KEY_MATERIAL = /[A-Za-z0-9+/]{20}/;

/** The password runs to the last `@` of the authority, since people leave one in it unescaped. */
const URL_PASSWORD = /(:\/\/[^\s/:@"'<>]{0,256}:)([^\s/"<>]{1,512})(?=@)/g;
/** Git hosts take a token in place of the user name. */
const URL_USER = /(:\/\/)([\w-]{20,512})(?=(?::x-oauth-basic|:)?@)/g;

const SECRET_NAME =
  /(?:token|secret|passw(?:or)?d|passphrase|[_-]pass|[_-]pwd|[_-]auth|credentials?|(?:api|access|account|secret|private|signing|encryption|master|license)[_-]?key)/
    .source;
const VALUE = /("[^"\n]{1,512}"|'[^'\n]{1,512}'|[^\s"'`&;|,<>(){}[\]“”\\]+[([{]?)/.source;

/** `TOKEN=…`, `--password=…` and `?api_key=…`: no spaces, as a shell or a URL spells it. */
const ASSIGNMENT = new RegExp(`(${SECRET_NAME}=(?!=)(?:\\\\?["'](?![^\\n]{0,512}[^\\\\]["']))?)${VALUE}`, "gi");
/** `password: …` and `"apiKey" = …`, which is also how ordinary code and prose read. */
const SETTING = new RegExp(
  `(${SECRET_NAME}\\\\?["']?[ \\t]{0,8}(?::|:?=|=>)[ \\t]{0,8}\\\\?["']?)([\\w+/=.~!@#%^*-]{8,}\\(?)`,
  "gi",
);
const OPTION = new RegExp(`(--[a-z-]{0,30}${SECRET_NAME} +(?!-))${VALUE}`, "gi");
const AUTHORIZATION =
  /(authorization\\?["']?[ \t]{0,8}[:=][ \t]{0,8}\\?["']?(?:bearer|basic|token|apikey) +)([\w+/=.~-]{4,})/gi;
const BEARER = /(\b(?:Bearer|Authorization:) +)([\w+/=.~-]{16,})/g;
const USER_OPTION = /(\bcurl\b[^\n|;&]{0,200}? (?:-u ?|--user[ =])["']?[^\s:"']{0,100}:)([^\s"'“”]+)/g;
const MYSQL_OPTION = /(\b(?:mysql\w{0,8}|mariadb|sshpass)\b[^\n|;&]{0,200}? -p(?:(?<=sshpass -p) )?["']?)([^\s"'“”]+)/g;

/** Each pattern captures what leads up to a value, then the value, which is masked if it passes the test. */
const PLACES: [RegExp, (value: string) => boolean][] = [
  [PRIVATE_KEY, (body) => KEY_MATERIAL.test(body)],
  [URL_USER, looksRandom],
  [URL_PASSWORD, (value) => !isReference(value)],
  [ASSIGNMENT, isLiteral],
  [SETTING, looksRandom],
  [OPTION, (value) => isLiteral(value) && !/^[a-z]{1,8}$|^[A-Z_]+$/.test(value)],
  [AUTHORIZATION, isLiteral],
  [BEARER, looksRandom],
  [USER_OPTION, isLiteral],
  [MYSQL_OPTION, isLiteral],
];

/** No secret is shorter than this with what gives it away, and most strings of a reply hold none of these signs. */
const WORTH_A_LOOK = /[\w+/.-]{20}|[=:]| -|PRIVATE KEY/;

/**
 * Masks the credentials in a text: providers' tokens, private keys, passwords in URLs, and values that a command, a
 * header or a setting names as secret. Takes linear time, and masking twice changes nothing.
 */
export function redact(text: string): string {
  if (!WORTH_A_LOOK.test(text)) return text;
  return PLACES.reduce(
    (masked, [place, isSecret]) => masked.replace(place, (all, lead, value) => (isSecret(value) ? lead + MASK : all)),
    text.replace(ANY_TOKEN, MASK),
  );
}

/** `$NAME`, `${NAME}`, `$(command)`, `%NAME%` and `{{ name }}` show where a secret comes from, which a reader needs. */
function isReference(value: string): boolean {
  return /^["']?(?:\$[{(]|\$\w*["']?$|\$env:|%\w+%|\{\{|`|\[redacted\])/.test(value) || /\$\(|`/.test(value);
}

function isLiteral(value: string): boolean {
  const isCode = /[([{]$|^(?:true|false|null|none|undefined|[01]|include|omit|same-origin|token|secret|password)$/i;
  const isVariableOrPath = /^(?:(?:process|os|self|this|args|config|settings|env)\.[\w.]+|[.~]{0,2}\/[a-z_./-]+)$/;
  return !isReference(value) && !isCode.test(value) && !isVariableOrPath.test(value);
}

/** Whether letters and digits, or the two letter cases, alternate more often than they do in names and versions. */
export function looksRandom(value: string): boolean {
  if (value.endsWith("(")) return false;
  const turns = value.match(/[A-Za-z](?=\d)|\d(?=[A-Za-z])|[a-z](?=[A-Z](?![a-z]{2}))/g)?.length ?? 0;
  return turns >= Math.max(3, Math.min(value.length, 64) / 8);
}
