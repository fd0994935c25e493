import { type Cookie as SetCookie, parseSetCookie } from "set-cookie-parser";
import type { Finding } from "../../../contract/finding.ts";
import { quote } from "../../../contract/untrusted/mod.ts";
import type { Cited, Graded, Head } from "./head.ts";
import { finding } from "./kinds.ts";
import type { Cookie } from "./schema.ts";

const SESSION_NAME = /sess|auth|token|jwt|login|remember|(^|[^a-z])s?sid$/i;
/** A script is meant to read these. */
const CSRF_NAME = /[cx]srf/i;
/** A short value may be an everyday word, and a very long one is too much for one pattern, so it comes in pieces. */
const SESSION_PIECE = /.{16,4096}/g;

/** Reads a response's cookies as a browser would. One that only deletes an earlier cookie is passed over. */
export function gradeCookies(response: Cited): Graded<Cookie[]> {
  const cookies = cookiesSetBy(response).filter((cookie) => !isDeletion(cookie)).map((cookie): Cookie => ({
    name: cookie.name,
    secure: cookie.secure === true,
    httpOnly: cookie.httpOnly === true,
    sameSite: ["strict", "lax", "none"].find((mode) => mode === cookie.sameSite?.toLowerCase()) ?? null,
    lacks: lackedFlags(cookie, response),
    rejected: whyRejected(cookie, response),
    at: response.at,
  }));
  return { facts: cookies, findings: cookies.flatMap((cookie) => findingsFor(cookie, response)) };
}

/** The values that would let somebody take over a session, so that they can be kept out of a report. */
export function sessionValues(response: Head): string[] {
  return cookiesSetBy(response).filter(({ name }) => isSession(name))
    .flatMap(({ value }) => value.match(SESSION_PIECE) ?? []);
}

function cookiesSetBy({ headers }: Head): SetCookie[] {
  return parseSetCookie(headers.all("set-cookie"), { decodeValues: false, split: false, silent: true });
}

function isDeletion({ maxAge, expires }: SetCookie): boolean {
  return maxAge === undefined ? expires !== undefined && expires.getTime() <= Date.now() : maxAge <= 0;
}

function whyRejected({ name, secure, sameSite, domain, path }: SetCookie, { url, scope }: Cited): string | undefined {
  // Browsers count loopback as a secure origin.
  if (secure && url.protocol === "http:" && scope !== "loopback") return "it is Secure, and was set over plain http";
  if (!secure && sameSite?.toLowerCase() === "none") return "SameSite=None needs Secure";
  if (!secure && /^__(secure|host)-/i.test(name)) return "its prefix needs Secure";
  if (/^__host-/i.test(name) && (domain || path !== "/")) return "the __Host- prefix needs Path=/ and no Domain";
  if (domain && !`.${url.hostname}`.endsWith(`.${domain.replace(/^\./, "").toLowerCase()}`)) {
    return "its Domain does not cover this host";
  }
}

function isSession(name: string): boolean {
  return SESSION_NAME.test(name) && !CSRF_NAME.test(name);
}

function lackedFlags({ name, secure, httpOnly }: SetCookie, { url, scope }: Cited): string[] {
  const needsSecure = url.protocol === "https:" || (isSession(name) && scope !== "loopback");
  return [...(needsSecure && !secure ? ["Secure"] : []), ...(isSession(name) && !httpOnly ? ["HttpOnly"] : [])];
}

function findingsFor({ name, lacks, rejected, at }: Cookie, { scope }: Cited): Finding[] {
  const cookie = name === "" ? "A cookie with no name" : `The cookie ${quote(name)}`;
  if (rejected) {
    return [finding("cookie-rejected", { level: "low", detail: `${cookie} is dropped by browsers: ${rejected}.`, at })];
  }
  if (lacks.length === 0) return [];
  const level = isSession(name) && scope !== "loopback" ? "medium" : "low";
  return [finding("cookie-insecure", { level, detail: `${cookie} lacks ${lacks.join(" and ")}.`, at })];
}
