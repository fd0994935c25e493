import { serve } from "../serve.ts";
import type { ResolveReply, ResolveRequest } from "./declaration.ts";
import { queryDns } from "./dns.ts";
import { inTime } from "./in_time.ts";

await serve<ResolveRequest, ResolveReply>(async ({ host, nameServer, timeoutMs }) => {
  const lookUps = nameServer
    ? (["A", "AAAA"] as const).map((type) => queryDns(host, type, nameServer, timeoutMs))
    : [inTime("the system's resolver", timeoutMs, askSystem(host))];
  const answers = await Promise.allSettled(lookUps);
  const addresses = answers.flatMap((answer) => answer.status === "fulfilled" ? answer.value : []);
  if (addresses.length > 0) return { addresses: [...new Set(addresses)] };
  const failure = answers.find((answer) => answer.status === "rejected");
  throw new Error(`${host} did not resolve: ${failure?.reason.message ?? "it has no address"}.`);
});

async function askSystem(host: string): Promise<string[]> {
  const { lookup } = await import("node:dns/promises");
  try {
    return (await lookup(host, { all: true })).map(({ address }) => address);
  } catch (cause) {
    throw new Error("the system's resolver gave no address", { cause });
  }
}
