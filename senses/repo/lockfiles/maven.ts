// How Maven and Gradle write a version.

import type { Identity } from "./graph.ts";

const NEWEST = /^(latest(\.\w+)?|release)$/i;
const RANGE = /^[[(]|^[\w.-]*\+$/;
const VERSION = /^\w[\w.+-]*$/;

/** Gives neither for a version that is computed, or left out. */
export function versionOrRange(written = ""): Pick<Identity, "version" | "range"> {
  if (NEWEST.test(written)) return { range: "" };
  if (RANGE.test(written)) return { range: written };
  return VERSION.test(written) ? { version: written } : {};
}
