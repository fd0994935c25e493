import { ANY_TOKEN } from "./token_formats.ts";

const MASK = "[redacted]";

const KEY_HEADER = /-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/.source;
const KEY_PREAMBLE = /(?:[\s"'+,\\n]|(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,100}(?=[\n\\])){0,40}/.source;
/** The material goes as far as base64 does, so a key that was cut short is masked too. */
const PRIVATE_KEY = new RegExp(`(${KEY_HEADER}${KEY_PREAMBLE})([A-Za-z0-9+/]{20}[A-Za-z0-9+/=\\s\\\\"',]*)`, "g");

/** The password runs to the last `@` before the path, since people leave one in it unescaped. */
const URL_PASSWORD = /(:\/\/[^\s/:@"'<>]{0,256}:)(?!\d+[?#,])([^\s/"'<>]{1,512})(?=@)/g;
/** Git hosts take a token in place of the user name. */
const URL_USER = /(:\/\/)([\w-]{20,512})(?=(?::x-oauth-basic|:)?@)/g;

const KEY_NAME = /(?:api|access|account|secret|private|signing|encryption|master|license)[_-]?key/.source;
const SECRET_NAME = `(?:(?<!publickey)token|secret|passw(?:or)?d|passphrase|[_-](?:pass|pwd|auth)|${KEY_NAME})`;
const QUOTE = /(?:\\?["'])?/.source;
const IS = `${QUOTE}[ \\t]{0,8}(?::=|=>|[:=])[ \\t]{0,8}${QUOTE}`;

const QUOTED_VALUE = /(?<=["'])[^\s"'\\]+(?: [\w!@#%^*.-]+){0,8}(?=\\?["'])/.source;
/** A name before a comma or a parenthesis is an argument in code. A bracket after a word is kept to tell a call. */
const BARE_VALUE = /(?![A-Za-z_.]{1,80}[,)])[^\s"'`&;|,<>(){}[\]“”\\]+[([{]?/.source;
const VALUE = `(${QUOTED_VALUE}|${BARE_VALUE})`;

/** `TOKEN=…`, `--password=…` and `?api_key=…`: no spaces, as a shell or a URL spells it. */
const ASSIGNMENT = new RegExp(`(${SECRET_NAME}=(?![=>])${QUOTE})${VALUE}`, "gi");
/** `password: …` and `"apiKey" = …`, which is also how ordinary code and prose read. */
const SETTING = new RegExp(`(${SECRET_NAME}${IS})([\\w+/=.~!@#%^*-]{6,}\\(?)`, "gi");
const OPTION = new RegExp(
  `((?:--[a-z-]{0,30}${SECRET_NAME}|_secret_access_key|_authToken) (?!-)${QUOTE})${VALUE}`,
  "gi",
);
const AUTHORIZATION = new RegExp(`(authorization${IS}(?:bearer|basic|token|apikey) )${VALUE}`, "gi");
const BEARER = /(\b(?:Bearer|Authorization:) )([\w+/=.~-]{16,})/g;
const CURL_USER = /(\bcurl\b[^\n|;&]{0,200}? (?:-u ?|--user[ =])["']?[^\s:"']{0,100}:)([^\s"'“”|;&]+)/g;
/** The programs that take a password after a single letter. */
const PASSWORD_OPTIONS = [
  /(?:mysql\w{0,8}|mariadb)\b[^\n|;&]{0,200}? -p/,
  /(?:(?:docker|podman|registry|az|cf|oc) login|mongo(?:sh|dump|restore)?)\b[^\n|;&]{0,200}? -p /,
  /redis-cli\b[^\n|;&]{0,200}? -a /,
  /sshpass -p ?/,
].map(({ source }) => source).join("|");
const SHORT_OPTION = new RegExp(`(\\b(?:${PASSWORD_OPTIONS})["']?)([^\\s"'“”|;&]+)`, "g");
/** Names that say too little by themselves, as in `?key=…`, `&sig=…` and `DEPLOY_KEY=…`. */
const VAGUE_NAME = /((?:[?&](?:key|sig|signature|code|auth)|[A-Z]_(?:KEY|PAT))=["']?)([\w+/=%.~-]{16,})/g;

const WORD = /[\w-]{16,}/g;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
/** A commit's or a file's hash says which code is meant. */
const HASH = /^(?:[\da-f]{40}|[\da-f]{64})$/;

/** Each pattern captures what leads up to a value, then the value, which is masked if it passes the test. */
const PLACES: [RegExp, (value: string, lead: string) => boolean][] = [
  [PRIVATE_KEY, () => true],
  [URL_USER, looksRandom],
  [URL_PASSWORD, (value) => !REFERENCE.test(value)],
  [ASSIGNMENT, isLiteral],
  [SETTING, (value, lead) => looksRandom(value) || (/["']$/.test(lead) && /^(?=\D*\d)[A-Za-z][^./_-]*$/.test(value))],
  // In prose and usage lines, a plain word follows an option.
  [OPTION, (value) => isLiteral(value) && !/^[a-z]{1,9}\.?$|^[A-Z_]+$/.test(value)],
  [AUTHORIZATION, isLiteral],
  [BEARER, looksRandom],
  [CURL_USER, isLiteral],
  [SHORT_OPTION, isLiteral],
  [VAGUE_NAME, looksRandom],
];

/** `$NAME`, `${NAME}`, `$(command)`, `%NAME%` and `{{ name }}` show where a secret comes from, which a reader needs. */
const REFERENCE = /^(?:\$\{|\$\w*$|\$env:|%\w+%|\{\{|\[redacted\])|\$\(|`/;
const CODE = /[([{]$|^(?:true|false|null|none|undefined|(?:[a-z_.]+[_.])?(?:token|secret|password|key)|.{1,2})$/i;
const VARIABLE_OR_PATH = /^(?:(?:process|os|self|this|args|config|settings|env)\.[\w.]+|[.~]{0,2}\/[a-z_./-]+)$/;

/**
 * Masks the credentials in a text: providers' tokens, private keys, passwords in URLs, and values that a command, a
 * header or a setting names as secret. Takes linear time, and masking twice changes nothing.
 */
export function redact(text: string): string {
  return PLACES.reduce(
    (masked, [place, isSecret]) =>
      masked.replace(place, (all, lead, value) => (isSecret(value, lead) ? lead + MASK : all)),
    text.replace(ANY_TOKEN, MASK),
  );
}

/**
 * Masks each word that looks random, named or not. It is for commands and addresses, where a key can stand anywhere and
 * little else looks like one.
 */
export function withoutRandomWords(text: string): string {
  const isRandom = (part: string): boolean => part.length >= 16 && !HASH.test(part) && looksRandom(part);
  // A word may be only a part of a secret that is known by its shape or its name.
  return redact(text).replace(WORD, (word) => (UUID.test(word) || word.split(/[_-]/).some(isRandom) ? MASK : word));
}

function isLiteral(value: string): boolean {
  return ![REFERENCE, CODE, VARIABLE_OR_PATH].some((pattern) => pattern.test(value));
}

/** Whether letters and digits, or the two letter cases, alternate more often than they do in names and versions. */
export function looksRandom(value: string): boolean {
  if (value.endsWith("(")) return false;
  const turns = value.match(/[A-Za-z](?=\d)|\d(?=[A-Za-z])|[a-z](?=[A-Z](?![a-z]{2}))/g)?.length ?? 0;
  return turns >= Math.max(3, Math.min(value.length, 64) / 8);
}
