import { deepEqual, equal } from "assert";
import * as fc from "fast-check";
import { Buffer } from "node:buffer";
import { gradeRecords } from "../../../senses/net/dns/grade.ts";
import { portReportSchema } from "../../../senses/net/schema.ts";
import { bannerOf, readGreeting } from "../../../senses/net/services/greetings.ts";
import { PROBES } from "../../../senses/net/services/mod.ts";
import { readOffer } from "../../../senses/net/ssh.ts";
import { readServerFlight } from "../../../senses/net/tls/handshake.ts";

const bytes = (text) => Buffer.from(text, "latin1");
const mongo = (element) => `\x40\0\0\0\x01\0\0\0yov\0\xdd\x07\0\0\0\0\0\0\0\x20\0\0\0${element}`;
const mysql = (body) => `${String.fromCharCode(body.length)}\0\0\0${body}`;
const readByAny = (heard) => PROBES.map((probe) => probe.read(heard)).find(Boolean) ?? readGreeting(heard);

/** An answer, and the service, version and auth that it shows. */
const ANSWERS = [
  ["+PONG\r\n", "redis", undefined, "none"],
  ["-LOADING Redis is loading the dataset in memory\r\n", "redis", undefined, "none"],
  ["-DENIED Redis is running in protected mode\r\n", "redis", undefined, "required"],
  ["VERSION 1.6.18\r\n", "memcached", "1.6.18", "none"],
  ["CLIENT_ERROR unauthenticated\r\n", "memcached", undefined, "required"],
  [mongo("\x04databases\0"), "mongodb", undefined, "none"],
  [mongo("\x10code\0\x0d\0\0\0"), "mongodb", undefined, "required"],
  [mysql("\n5.5.5-10.11.6-MariaDB\0salt"), "mysql", "10.11.6"],
  [mysql("\xffj\x04Host is not allowed to connect to this MySQL server"), "mysql"],
  ["N", "postgresql"],
  ["Zookeeper version: 3.8.0-abc\n", "zookeeper", "3.8.0"],
  ["\x01\0\0\0\0\x01\xf0\0\n\0\n", "amqp"],
  ['INFO {"server_id":"A","version":"2.10.1"}\r\n', "nats", "2.10.1", "none"],
  ['INFO {"server_id":"A","auth_required":true}\r\n', "nats", undefined, "required"],
  ["Welcome\r\nSSH-2.0-dropbear_2022.83\r\n", "ssh", "2022.83"],
  ["220 mail.test ESMTP\r\n", "smtp"],
  ["220 (vsFTPd 3.0.3)\r\n", "ftp"],
  ["* OK ready\r\n", "imap"],
  ["RFB 003.008\n", "vnc"],
  ["\xff\xfd\x18", "telnet"],
  ["\x15\x03\x03\0\x02\x02\x46", "tls"],
  [`\x16\x03\x01\0\x2a\x02\0\0\x26\x03\x01${"r".repeat(32)}\0\0\x2f\0`, "tls"],
  ["SSH-2.0-OpenSSH_9"],
  ["hello\r\n"],
];

Deno.test("a service is known by its answer", () => {
  for (const [answer, service, version, auth] of ANSWERS) {
    const found = readByAny(bytes(answer));
    deepEqual([found?.service, found?.version, found?.auth], [service, version, auth], answer);
  }
});

Deno.test("a server that echoes a probe is not taken for that service", () => {
  for (const probe of PROBES) equal(probe.read(Buffer.from(probe.question({ host: "a.test", port: 1 }))), undefined);
});

Deno.test("no damaged answer makes a parser throw, or give what the agent would refuse", async () => {
  const kexinit = `SSH-2.0-x\r\n\0\0\0\x40\x04\x14${"c".repeat(16)}${"\0\0\0\x03a,b".repeat(6)}`;
  deepEqual(readOffer(bytes(kexinit)).ciphers, ["a", "b"]);
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 });
  const samples = fc.constantFrom(kexinit, ...ANSWERS.map(([answer]) => answer));
  await fc.assert(
    fc.property(samples, edits, fc.nat(120), fc.uint8Array({ maxLength: 40 }), (sample, changes, length, tail) => {
      const damaged = bytes(sample);
      for (const [place, byte] of changes) damaged[place % damaged.length] = byte;
      const heard = Buffer.concat([damaged.subarray(0, length), tail]);
      for (const parse of [readOffer, readServerFlight, bannerOf, PROBES[1].followUp.read]) parse(heard);
      const identities = [readGreeting(heard), ...PROBES.map((probe) => probe.read(heard))].filter(Boolean);
      return identities.every((identity) =>
        portReportSchema.safeParse({ port: 1, state: "open", open: true, ...identity }).success
      );
    }),
    { seed: 5, numRuns: 5000 },
  );
});

Deno.test("mail records are graded as receivers apply them", () => {
  const sound = {
    domain: "shop.test",
    mx: ["mail.shop.test"],
    txt: ["v=spf1 mx -all"],
    dmarc: { owner: "shop.test", records: ["v=DMARC1; p=reject; sp=none"] },
    caa: { owner: "shop.test", records: ["issue ca.test"] },
  };
  const cases = [
    ["shop.test", {}, []],
    ["shop.test", { txt: ["v=spf1 redirect=a.test"] }, []],
    ["shop.test", { txt: ["v=spf1 +all"] }, ["spf-weak"]],
    ["shop.test", { txt: ["v=spf1 -all", "v=spf1 mx -all"] }, ["spf-weak"]],
    ["shop.test", { txt: ["v=spf10"] }, ["spf-missing"]],
    ["shop.test", { mx: null, txt: null, dmarc: null, caa: null }, []],
    ["www.shop.test", { mx: [], txt: [] }, ["dmarc-weak"]],
  ];
  for (const [host, change, kinds] of cases) {
    deepEqual(
      gradeRecords(host, { ...sound, ...change }).findings.map(({ kind }) => kind),
      kinds,
      JSON.stringify(change),
    );
  }
});

Deno.test("a banner holds 255 characters, and a longer one still names its service", () => {
  for (
    const [service, start, filler] of [["ssh", "SSH-2.0-x ", "z"], ["ssh", "SSH-2.0-", "z"], [
      "smtp",
      "220 ESMTP ",
      "é",
    ]]
  ) {
    for (const length of [255, 256]) {
      const known = readGreeting(Buffer.from(`${start.padEnd(length, filler)}\r\n`));
      deepEqual([known.service, known.banner], [service, start.padEnd(255, filler)]);
    }
  }
});
