import { deepEqual, equal, match, rejects } from "assert";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { get } from "../../../../senses/shared/web/get.ts";
import { timeLimit } from "../../../../senses/shared/web/time_limit.ts";
import { tcpServer } from "../../../support/sockets.ts";

async function fetched(headers, body = "", maxBytes = 1000) {
  const head = ["HTTP/1.1 200 OK", ...headers, "", ""].join("\r\n");
  await using server = await tcpServer((socket) => socket.end(Buffer.concat([Buffer.from(head), Buffer.from(body)])));
  const endpoint = { host: "127.0.0.1", address: "127.0.0.1", port: server.port, scope: "loopback" };
  return await get(endpoint, new URL(server.url), { signal: timeLimit(60_000, "the test's limit"), maxBytes });
}

Deno.test("the 1,000th header is read, and more are refused and never dropped", async () => {
  const headers = (amount) => [...Array(amount - 1).fill("Filler: a"), "Last: here"];
  equal((await fetched(headers(1000))).headers.first("last"), "here");
  for (const amount of [1001, 5000]) await rejects(fetched(headers(amount)), /limit of 1,000 headers/);
});

Deno.test("headers are read up to 256,000 bytes", async () => {
  equal((await fetched([`Long: ${"a".repeat(255_900)}`])).headers.first("long").length, 255_900);
  await rejects(fetched([`Long: ${"a".repeat(256_000)}`]), /limit of 256,000 bytes/);
});

Deno.test("a body is whole at its limit, and cut one byte past it", async () => {
  const [within, past] = await Promise.all([1000, 1001].map((size) => fetched([], "a".repeat(size))));
  deepEqual([within.body.length, within.cut, past.body.length], [1000, undefined, 1000]);
  match(past.cut, /limit of 1,000 bytes/);
});

Deno.test("two content encodings are undone, and three are not", async () => {
  const twice = gzipSync(gzipSync("text"));
  equal(String((await fetched(["Content-Encoding: gzip, gzip"], twice)).body), "text");
  match((await fetched(["Content-Encoding: gzip, gzip, gzip"], gzipSync(twice))).cut, /limit of 2 content encodings/);
});
