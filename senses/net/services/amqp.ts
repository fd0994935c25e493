import type { Probe } from "./probe.ts";

const METHOD_FRAME = 1;
const CONNECTION_START = 0x000a000a;

export const amqp: Probe = {
  question: () => "AMQP\0\0\x09\x01",
  read: (heard) =>
    heard.length >= 11 && heard[0] === METHOD_FRAME && heard.readUInt32BE(7) === CONNECTION_START
      ? { service: "amqp" }
      : undefined,
};
