import { clean, quote } from "../../contract/untrusted/mod.ts";
import { messageOf } from "../../contract/words.ts";
import type { AnyOperation } from "../operation.ts";
import { ALIASES, OPERATIONS } from "../operations.ts";
import { Refusal } from "../refusal.ts";
import { requirePermissions } from "../sandbox/permissions.ts";
import { Screen } from "../terminal/screen.ts";
import { COMMON, parseArguments, suggest } from "./arguments.ts";
import { commandHelp, type Described, generalHelp } from "./help.ts";
import { showProgress, write } from "./output.ts";

/** A command that talks on stdin and stdout itself, and so is no operation. */
export interface Service<Input> extends Described {
  serve(input: Input, signal: AbortSignal): Promise<number>;
}

export const COMMANDS: Record<string, () => Promise<{ default: AnyOperation | Service<never> }>> = {
  ...OPERATIONS,
  guard: () => import("../guard/command.ts"),
  mcp: () => import("../mcp/command.ts"),
};

const SIGNAL_EXITS = { SIGINT: 130, SIGTERM: 143 } as const;

/** Carries out a command line, and gives its exit code. */
export async function runCommandLine(args: string[]): Promise<number> {
  const interrupt = new AbortController();
  try {
    return await dispatch(args, interrupt);
  } catch (error) {
    if (interrupt.signal.aborted) return interrupt.signal.reason;
    const message = error instanceof Refusal ? error.message : `Voyager failed: ${messageOf(error)}`;
    await write(Deno.stderr, `${clean(message)}\n`);
    return 2;
  }
}

async function dispatch([typed, ...args]: string[], interrupt: AbortController): Promise<number> {
  if (typed === "help" && args.length > 0) return dispatch([args[0], "--help"], interrupt);
  if (typed === undefined || ["help", "--help", "-h"].includes(typed)) {
    if (typed === undefined) await requirePermissions();
    const commands = Object.entries(COMMANDS).map(async ([name, load]): Promise<[string, Described]> => [
      name,
      (await load()).default,
    ]);
    await write(typed ? Deno.stdout : Deno.stderr, generalHelp(await Promise.all(commands)));
    return typed ? 0 : 2;
  }

  const name = Object.hasOwn(ALIASES, typed) ? ALIASES[typed] : typed;
  if (!Object.hasOwn(COMMANDS, name)) {
    const hint = await suggest(typed, Object.keys(COMMANDS));
    throw new Refusal(`Unknown command ${quote(typed)}.${hint} “voyager-agent --help” lists them.`);
  }
  const { default: command } = await COMMANDS[name]();
  const parameters = "serve" in command ? command.parameters : { ...command.parameters, ...COMMON };
  if (args.includes("--help") || args.includes("-h")) {
    await write(Deno.stdout, commandHelp(name, command, parameters));
    return 0;
  }

  await requirePermissions();
  const input = await parseArguments(args, parameters);
  stopOnSignals(interrupt);
  if ("serve" in command) return command.serve(input as never, interrupt.signal);
  return runOperation(command, input, interrupt.signal);
}

/** The first signal lets the work kill its senses and remove its temporary files; a second one ends it at once. */
function stopOnSignals(interrupt: AbortController): void {
  for (const signal of Deno.build.os === "windows" ? ["SIGINT"] as const : ["SIGINT", "SIGTERM"] as const) {
    Deno.addSignalListener(signal, () => {
      if (interrupt.signal.aborted) Deno.exit(SIGNAL_EXITS[signal]);
      interrupt.abort(SIGNAL_EXITS[signal]);
    });
  }
}

async function runOperation(
  operation: AnyOperation,
  { json, all, offline, ...input }: Record<string, unknown>,
  signal: AbortSignal,
): Promise<number> {
  const progress = showProgress();
  const result = await operation
    .run(input as never, { signal, offline: offline === true, onLog: json ? undefined : progress.onLog })
    .catch(async (error) => {
      if (json && !signal.aborted) await write(Deno.stdout, `${JSON.stringify({ error: clean(messageOf(error)) })}\n`);
      throw error;
    })
    .finally(progress.stop);
  const outcome = operation.outcome(result as never, input as never);
  const screen = new Screen({ colour: !Deno.noColor && Deno.stdout.isTerminal(), all: all === true });
  if (!json) {
    screen.headline(outcome);
    operation.render(result as never, screen);
  }
  await write(Deno.stdout, json ? `${JSON.stringify(result, null, 2)}\n` : screen.toString());
  return outcome.exit;
}
