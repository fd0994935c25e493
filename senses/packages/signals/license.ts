import type { Finding } from "../../../contract/finding.ts";
import { quote } from "../../../contract/untrusted/mod.ts";
import { finding } from "../kinds.ts";
import type { Studied } from "./release.ts";

/** Not to be confused with the Unlicense, which gives every right. */
const RESERVES_ALL_RIGHTS = /^(?:unlicensed|proprietary|none)$/i;

export function license({ at, chosen: { license } }: Studied): Finding[] {
  if (license !== null && !RESERVES_ALL_RIGHTS.test(license ?? "")) return [];
  const detail = license ? `${at} gives its licence as ${quote(license)}.` : `${at} declares no licence.`;
  return [finding("unlicensed-package", { level: "low", detail, at })];
}
