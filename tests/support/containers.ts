import { bubblewrap } from "../../agent/sandbox/bubblewrap.ts";
import { needs } from "./needs.ts";
import { voyager } from "./cli.ts";
import { scratch } from "./scratch.ts";
import { deepEqual } from "assert";

const noBubblewrap = "unavailable" in await bubblewrap();

/** Options for `Deno.test` that skip it where bubblewrap does not work, or one of `programs` is missing. */
export function needsTwin(...programs) {
  return { ignore: noBubblewrap || needs(...programs).ignore };
}

/** Runs the command line with a temporary folder of its own, and fails if anything is left there. */
export async function voyagerLeavingNothing(args, env) {
  using temporary = scratch();
  const run = await voyager(args, { env: { VOYAGER_TWIN_RUNTIME: "bubblewrap", TMPDIR: temporary.root, ...env } });
  deepEqual([...Deno.readDirSync(temporary.root)], []);
  return run;
}
