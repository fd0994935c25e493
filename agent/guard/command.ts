import { dirname, join } from "path";
import { clean, frame, quote } from "../../contract/untrusted/mod.ts";
import { messageOf } from "../../contract/words.ts";
import { asText, dig } from "../../senses/shared/formats/document.ts";
import { decode } from "../../senses/shared/text.ts";
import { OSV_DB } from "../advisories/parameters.ts";
import { write } from "../cli/output.ts";
import type { Service } from "../cli/run.ts";
import type { RunOptions } from "../run_options.ts";
import { exists } from "../sandbox/programs.ts";
import { type Wanted, wantedBy } from "./wanted.ts";

/** Claude Code blocks a tool call on this exit code alone; on 1 it would go ahead. */
const BLOCK = 2;

/** A hook that Claude Code times out lets the command through, so the guard gives up, and blocks, well before. */
const DEADLINE_MS = 120_000;

const command: Service<{ osvDb?: string }> = {
  summary: "Block an install command on stdin whose packages fail the check; a hook for Claude Code.",
  example: "guard <<< 'npm install left-pad'",
  parameters: { osvDb: OSV_DB },
  async serve({ osvDb }, interrupt): Promise<number> {
    const options = { osvDb, signal: AbortSignal.any([interrupt, AbortSignal.timeout(DEADLINE_MS)]) };
    const objections = await objectionsTo(decode(await new Response(Deno.stdin.readable).bytes()), options)
      .catch((error) => [`The command could not be checked: ${messageOf(error)}`]);
    if (objections.length === 0) return 0;
    await write(Deno.stderr, `Voyager blocked this install.\n${frame(clean(objections.join("\n"), 8000))}\n`);
    return BLOCK;
  },
};

export default command;

/** `input` is a hook's JSON, or a bare command. */
async function objectionsTo(input: string, options: RunOptions & { osvDb?: string }): Promise<string[]> {
  const event = /^\s*\{\s*["}]/.test(input) ? JSON.parse(input) : { tool_input: { command: input } };
  const folder = asText(dig(event, "cwd")) ?? Deno.cwd();
  const wanted = wantedBy(asText(dig(event, "tool_input", "command")) ?? "", (program) => hasProgram(folder, program));
  return (await Promise.all(wanted.map((one) => objectionTo(one, options)))).flat();
}

async function objectionTo(wanted: Wanted, options: RunOptions & { osvDb?: string }): Promise<string[]> {
  if ("unjudged" in wanted) return [`No verdict on ${quote(wanted.spec)}: ${wanted.unjudged}. A person can run it.`];
  const { checkPackage } = await import("../check/mod.ts");
  const { verdict, claim, error } = await checkPackage(wanted, options);
  if (verdict !== "rejected") return [];
  const fixes = claim.findings.filter(({ level }) => level === "high").flatMap(({ suggestedFix }) =>
    suggestedFix ?? []
  );
  return [error ? `No verdict on ${quote(wanted.name)}: ${error}` : [claim.verdict, ...new Set(fixes)].join(" ")];
}

function hasProgram(folder: string, program: string): boolean {
  if (!/^[\w.-]+$/.test(program)) return false;
  return exists(join(folder, "node_modules", ".bin", program)) ||
    (folder !== dirname(folder) && hasProgram(dirname(folder), program));
}
