import { deepEqual, equal, rejects } from "assert";
import { askJson, isServiceAddress } from "../../../senses/shared/http.ts";
import { loopback } from "../../support/server.ts";

Deno.test("a service is https, or http on loopback", () => {
  const urls = [
    "https://a.example",
    "http://127.0.0.1:1",
    "http://a.example",
    "http://127.0.0.1.a.example",
    "ftp://localhost",
  ];
  deepEqual(urls.map(isServiceAddress), [true, true, false, false, false]);
});

Deno.test("a busy service is asked again, a bounded number of times", async () => {
  await using server = loopback(() => new Response("", { status: 429 }));
  await rejects(askJson({ service: "It", url: server.url }), /limiting our rate/);
  equal(server.requests.length, 3);
});

Deno.test("a wait of more than 5 s is not sat out, whether it is given in seconds or as a date", async () => {
  const inSeconds = (seconds) => new Date(Date.now() + seconds * 1000).toUTCString();
  for (const [wait, requests] of [["6", 1], [inSeconds(600), 1], [inSeconds(-600), 3]]) {
    await using server = loopback(() => new Response("", { status: 429, headers: { "retry-after": wait } }));
    await rejects(askJson({ service: "It", url: server.url }), /limiting our rate/);
    equal(server.requests.length, requests, wait);
  }
});

for (
  const [name, respond, error] of [
    ["a redirect", () => new Response("", { status: 302, headers: { location: "/other" } }), /redirects are refused/],
    ["an HTML page", () => new Response("<html>"), /an HTML page/],
    ["a reply past the cap", () => new Response(`"${"x".repeat(999)}"`), /over the limit/],
    ["a stalled body", () => new Response(new ReadableStream()), /silent/],
  ]
) {
  Deno.test(`${name} is no answer`, async () => {
    await using server = loopback(respond);
    const timeoutMs = name === "a stalled body" ? 200 : undefined;
    await rejects(askJson({ service: "It", url: server.url, maxBytes: 1000, timeoutMs }), error);
  });
}
