import type { Finding } from "../../../contract/finding.ts";
import { quote } from "../../../contract/untrusted/mod.ts";
import { count } from "../../../contract/words.ts";
import { isAddress } from "../addresses/spelling.ts";
import type { Cited, Graded } from "./head.ts";
import { finding } from "./kinds.ts";
import { MINOR, NOTABLE } from "./levels.ts";
import type { HeaderGrades } from "./schema.ts";

const STRONG_SECONDS = 180 * 86_400;
const TOKEN = "[\\w!#$%&'*+.^`|~-]+";
const DIRECTIVE = new RegExp(`[ \\t]*(?:(${TOKEN})(?:[ \\t]*=[ \\t]*(?:(${TOKEN})|"([^"]*)"))?[ \\t]*)?(?:;|$)`, "gy");

/** The `max-age` of a header that is valid by RFC 6797, section 6.1. Browsers ignore any other. */
export function hstsSeconds(header: string): number | undefined {
  const directives = new Map<string, string | undefined>();
  let read = 0;
  for (const [whole, name, bare, quoted] of header.matchAll(DIRECTIVE)) {
    read += whole.length;
    if (name === undefined) continue;
    if (directives.has(name.toLowerCase())) return undefined;
    directives.set(name.toLowerCase(), bare ?? quoted);
  }
  const seconds = directives.get("max-age") ?? "";
  const isValid = read === header.length && /^\d+$/.test(seconds) && directives.get("includesubdomains") === undefined;
  return isValid ? Math.min(Number(seconds), Number.MAX_SAFE_INTEGER) : undefined;
}

/** Browsers heed only the first header, and only over https. */
export function gradeHsts(response: Cited): Graded<Pick<HeaderGrades, "hsts" | "hstsMaxAge" | "hstsWeak">> {
  const isHttps = response.url.protocol === "https:";
  const header = isHttps ? response.headers.first("strict-transport-security") : undefined;
  const seconds = header === undefined ? undefined : hstsSeconds(header);
  const hsts = seconds !== undefined && seconds > 0;
  return {
    facts: { hsts, hstsMaxAge: seconds ?? null, hstsWeak: hsts && seconds < STRONG_SECONDS },
    findings: isHttps ? findingsFor(header, seconds, response) : [],
  };
}

function findingsFor(header: string | undefined, seconds: number | undefined, { url, at, scope }: Cited): Finding[] {
  if (header === undefined) {
    // Browsers keep no HSTS for an IP address, so there is nothing to ask for.
    if (isAddress(url.hostname)) return [];
    return [finding("hsts-missing", { level: MINOR[scope], detail: "There is no HSTS header.", at })];
  }
  if (seconds === undefined) {
    const detail = `The HSTS header ${quote(header)} is malformed, so there is no HSTS.`;
    return [finding("hsts-invalid", { level: NOTABLE[scope], detail, at })];
  }
  if (seconds >= STRONG_SECONDS) return [];
  const detail = seconds === 0 ? "HSTS is turned off by max-age=0." : `HSTS lasts only ${count(seconds, "second")}.`;
  return [finding("hsts-weak", { level: MINOR[scope], detail, at })];
}
