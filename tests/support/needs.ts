import { findProgram } from "../../agent/sandbox/programs.ts";

/** Options for `Deno.test` that skip it where a program is missing. `.ci/run` installs them all, and allows no skip. */
export function needs(...programs) {
  return { ignore: !programs.every(findProgram) };
}

export const posixOnly = { ignore: Deno.build.os === "windows" };
