/**
 * Voyager's command line.
 *
 * ```sh
 * deno run --no-config -A jsr:@dir-ai/voyager-agent/cli scout .
 * ```
 *
 * @module
 */
import { VERSION } from "./agent/version.ts";

/** Carries out a command line, and gives its exit code. */
export async function main(args: string[]): Promise<number> {
  if (args[0] === "--version" || args[0] === "version") {
    console.log(VERSION);
    return 0;
  }
  const { runCommandLine } = await import("./agent/cli/run.ts");
  return runCommandLine(args);
}

if (import.meta.main) Deno.exit(await main(Deno.args));
