import { deepEqual } from "assert";
import { authority } from "../support/certificates.ts";
import { voyager } from "../support/cli.ts";
import { startMemcached, startNginx, startRedis, startSshd } from "../support/daemons.ts";

/** Below the ports that the system hands out. */
const FIRST = 20_000;
const AMOUNT = 1000;
const RANGE = `${FIRST}-${FIRST + AMOUNT - 1}`;
const CLOSED_RUNS = 11;

/** Times `scan` against nmap on loopback, from the command line to its exit. */
export default async function bench(): Promise<void> {
  // Throws if somebody else's server is in the range.
  for (let port = FIRST; port < FIRST + AMOUNT; port++) Deno.listen({ hostname: "127.0.0.1", port }).close();
  await allClosed();
  await withServices();
}

async function allClosed(): Promise<void> {
  await scan();
  const [ours, theirs] = [[], []];
  for (let run = 0; run < CLOSED_RUNS; run++) {
    ours.push((await timed(scan)).seconds);
    theirs.push((await timed(nmap)).seconds);
  }
  const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
  report("1,000 closed ports", median(ours), "nmap -sT", median(theirs), 5);
}

async function withServices(): Promise<void> {
  using ca = authority();
  await using _nginx = await startNginx({ servers: [{ port: FIRST + 100 }, { port: FIRST + 200, tls: ca.issue() }] });
  await using _redis = await startRedis({ port: FIRST + 300 });
  await using _sshd = await startSshd({ port: FIRST + 400 });
  await using _memcached = await startMemcached({ port: FIRST + 500 });
  using _silent = Deno.listen({ hostname: "127.0.0.1", port: FIRST + 600 });
  const ours = await timed(scan);
  const theirs = await timed(() => nmap("-sV"));
  deepEqual(ours.open, theirs.open);
  report(
    `1,000 ports with the same found open (${ours.open.join(", ")})`,
    ours.seconds,
    "nmap -sT -sV",
    theirs.seconds,
    0.05,
  );
}

async function scan(): Promise<string[]> {
  const { json } = await voyager(["scan", "127.0.0.1", "--authorized", "--json", "--ports", RANGE]);
  deepEqual(json.ports.length, AMOUNT);
  return json.ports.filter(({ open }) => open).map(({ port, service = "unknown" }) => `${port} ${service}`);
}

async function nmap(...flags: string[]): Promise<string[]> {
  const { stdout } = await new Deno.Command("nmap", { args: ["-n", "-Pn", "-sT", ...flags, "-p", RANGE, "127.0.0.1"] })
    .output();
  // A name that ends in a question mark is only a guess from the port's number.
  return Array.from(
    new TextDecoder().decode(stdout).matchAll(/^(\d+)\/tcp +open +(\S+)/gm),
    ([, port, service]) => `${port} ${service.endsWith("?") ? "unknown" : service.replace("ssl/http", "https")}`,
  );
}

async function timed(work: () => Promise<string[]>): Promise<{ open: string[]; seconds: number }> {
  const start = performance.now();
  return { open: await work(), seconds: (performance.now() - start) / 1000 };
}

function report(what: string, ours: number, peer: string, theirs: number, target: number): void {
  const ratio = (ours / theirs).toPrecision(2);
  console.log(
    `${what}: scan ${ours.toFixed(2)} s, ${peer} ${theirs.toFixed(2)} s, ratio ${ratio} (target: at most ${target})`,
  );
}
