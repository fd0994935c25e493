import { findProgram } from "../../agent/sandbox/programs.ts";
import { CLI_ARGS } from "./cli.ts";
import { scratch } from "./scratch.ts";

/** A private address that exists only inside a test's namespace. */
export const NAMESPACE_ADDRESS = "10.77.0.1";

const UNSHARE = ["--user", "--map-root-user", "--net", "--mount"];

/** Options for `Deno.test` that skip it where an ordinary user cannot make a namespace, or a program is missing. */
export function needsNamespace(...programs) {
  const installed = ["unshare", "nsenter", "ip", ...programs].every(findProgram);
  return { ignore: !installed || !new Deno.Command("unshare", { args: [...UNSHARE, "true"] }).outputSync().success };
}

/**
 * A network of the test's own, which needs no root and has no way out. It holds loopback and `addresses`, and its name
 * server is 127.0.0.1:53.
 *
 *     await using inside = await namespace();
 *     await using redis = await startRedis({ inside, address: NAMESPACE_ADDRESS, port: 6379 });
 *     const { json } = await inside.voyager(["scan", NAMESPACE_ADDRESS, "--authorized", "--json"]);
 */
export async function namespace(addresses = [NAMESPACE_ADDRESS]) {
  const folder = scratch({ "resolv.conf": "nameserver 127.0.0.1\n" });
  const setUp = [
    "ip link set lo up",
    ...addresses.map((address) => `ip address add ${address} dev lo`),
    "mount --bind resolv.conf /etc/resolv.conf",
    "echo ready",
    // Holds the namespace until stdin closes, as it does when the test dies.
    "exec cat",
  ];
  const holder = new Deno.Command("unshare", {
    args: [...UNSHARE, "sh", "-c", setUp.join(" && ")],
    cwd: folder.root,
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  const output = holder.stdout.getReader();
  if ((await output.read()).done) throw new Error("The network namespace could not be set up.");
  await output.cancel();

  /** Put before a command line, this runs it inside. */
  const enter = ["nsenter", `--target=${holder.pid}`, "--user", "--net", "--mount", "--preserve-credentials"];
  const run = async (command, env = {}) => {
    const ended = await new Deno.Command(enter[0], { args: [...enter.slice(1), ...command], env }).output();
    const [stdout, stderr] = [ended.stdout, ended.stderr].map((bytes) => new TextDecoder().decode(bytes));
    return { code: ended.code, stdout, stderr };
  };
  return {
    pid: holder.pid,
    enter,
    run,
    /** As `voyager` of cli.ts, but inside. Give it absolute paths. */
    async voyager(args, { env = {} } = {}) {
      const ended = await run([Deno.execPath(), ...CLI_ARGS, ...args], { VOYAGER_NO_CACHE: "1", INIT_CWD: "", ...env });
      return { ...ended, json: args.includes("--json") && ended.stdout ? JSON.parse(ended.stdout) : undefined };
    },
    async [Symbol.asyncDispose]() {
      await holder.stdin.close();
      await holder.status;
      folder[Symbol.dispose]();
    },
  };
}
