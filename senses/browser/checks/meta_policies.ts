import { grouped } from "../../../contract/words.ts";
import type { CspPolicy } from "../../shared/web/schema.ts";
import { MAX_LISTED, type Page } from "../html/page.ts";
import { attribute } from "../html/tree.ts";

/** The parser's time grows with the square of a directive's length. */
const MAX_POLICY_LENGTH = 64_000;

/** The policies in `<meta http-equiv>` elements. A browser heeds one only in the head. */
export function metaPolicies(page: Page): CspPolicy[] {
  const all = page.all("meta")
    .filter((meta) => attribute(meta, "http-equiv")?.toLowerCase() === "content-security-policy")
    .filter((meta) => meta.parentNode?.nodeName === "head")
    .flatMap((meta) => attribute(meta, "content")?.trim() || []);
  const read = all.filter((policy) => policy.length <= MAX_POLICY_LENGTH).slice(0, MAX_LISTED);
  if (read.length < all.length) {
    const limits = `${MAX_LISTED} policies of ${grouped(MAX_POLICY_LENGTH)} characters`;
    page.visit.missed(`The page's Content Security Policies pass the limit of ${limits}.`, { blocking: true });
  }
  return read.map((policy) => ({ policy, source: "meta", at: page.response.at }));
}
