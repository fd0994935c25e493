import { linuxOnly } from "./processes.ts";
import { needs } from "./needs.ts";
import { voyager } from "./cli.ts";
import { scratch } from "./scratch.ts";
import { deepEqual } from "assert";

/** Options for `Deno.test` that skip it where bubblewrap, or one of `programs`, is missing. */
export function needsTwin(...programs) {
  return { ignore: linuxOnly.ignore || needs("bwrap", ...programs).ignore };
}

/** Runs the command line with a temporary folder of its own, and fails if anything is left there. */
export async function voyagerLeavingNothing(args, env) {
  using temporary = scratch();
  const run = await voyager(args, { env: { VOYAGER_TWIN_RUNTIME: "bubblewrap", TMPDIR: temporary.root, ...env } });
  deepEqual([...Deno.readDirSync(temporary.root)], []);
  return run;
}
