import { deepEqual, rejects } from "assert";
import { Buffer } from "node:buffer";
import { createSocket } from "node:dgram";
import { queryDns } from "../../../../senses/shared/addresses/dns.ts";

const HEADER_BYTES = 12;
const TYPE_AND_CLASS_BYTES = 4;

/** A name server on loopback that gives 127.0.0.1 for every name, after a delay. */
async function slowNameServer(delayMs) {
  const socket = createSocket("udp4").on("message", (asked, { port, address }) => {
    const question = asked.subarray(HEADER_BYTES, asked.indexOf(0, HEADER_BYTES) + 1 + TYPE_AND_CLASS_BYTES);
    const header = [asked[0], asked[1], 0x81, 0x80, 0, 1, 0, 1, 0, 0, 0, 0];
    const record = [0xc0, HEADER_BYTES, 0, 1, 0, 1, 0, 0, 0, 60, 0, 4, 127, 0, 0, 1];
    timers.push(
      setTimeout(() => socket.send(Buffer.from([...header, ...question, ...record]), port, address), delayMs),
    );
  });
  const timers = [];
  await new Promise((resolve) => socket.bind(0, "127.0.0.1", resolve));
  return {
    ...socket.address(),
    async [Symbol.asyncDispose]() {
      for (const timer of timers) clearTimeout(timer);
      await new Promise((resolve) => socket.close(resolve));
    },
  };
}

Deno.test("a slow name server is waited for up to the limit, which is then named", async () => {
  await using server = await slowNameServer(1200);
  await rejects(queryDns("shop.test", "A", server, 100), /no answer within the limit of 0.1 s/);
  deepEqual(await queryDns("shop.test", "A", server, 60_000), ["127.0.0.1"]);
});

Deno.test("a name that is too long to exist has no records", async () => {
  await using server = await slowNameServer(0);
  const name = (length) => "label.".repeat(40).padEnd(length, "z");
  deepEqual(await queryDns(name(253), "A", server, 60_000), ["127.0.0.1"]);
  deepEqual(await queryDns(name(254), "A", server, 60_000), []);
});
