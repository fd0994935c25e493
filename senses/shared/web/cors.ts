import type { Cited, Graded } from "./head.ts";
import { finding } from "./kinds.ts";
import type { CorsGrades } from "./schema.ts";

/** Nobody can own this name, so no server has it on a list. */
export const STRANGER_ORIGIN = "https://voyager-probe.invalid";

/** Grades the response to a GET that was sent with {@link STRANGER_ORIGIN}. */
export function gradeCors({ headers, at }: Cited): Graded<CorsGrades> {
  const allowed = headers.all("access-control-allow-origin").join(", ");
  const isReflected = allowed === STRANGER_ORIGIN;
  // Browsers send no credentials under a wildcard, whatever the second header says.
  const corsCredentials = !["", "*"].includes(allowed) &&
    headers.all("access-control-allow-credentials").join(", ") === "true";
  const facts = { cors: isReflected ? "reflected" : allowed || null, corsCredentials };
  if (!isReflected) return { facts, findings: [] };
  const detail = corsCredentials
    ? "CORS reflects any origin, with credentials: any site can read responses as the signed-in visitor."
    : "CORS reflects any origin, without credentials.";
  return {
    facts,
    findings: [finding("cors-reflects-origin", { level: corsCredentials ? "high" : "low", detail, at })],
  };
}
