import { z } from "zod";
import { runSense } from "../../../agent/sandbox/run_sense.ts";

export function runUnruly(request, options = {}, grant = {}) {
  const sense = {
    name: "repo",
    entry: import.meta.resolve("./unruly_sense.ts"),
    request: z.object({ act: z.string() }),
    reply: z.object({ text: z.string() }),
    grant: () => grant,
  };
  return runSense(sense, request, options);
}

// As a program, it is an agent whose sense spins on a grant of the given folder.
if (import.meta.main) await runUnruly({ act: "spin" }, { onLog: console.log }, { read: [Deno.args[0]] });
