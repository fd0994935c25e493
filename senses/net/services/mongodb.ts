import { Buffer } from "node:buffer";
import type { Probe } from "./probe.ts";

const REQUEST_ID = 0x766f79;
const OP_MSG = 2013;
const HEADER_BYTES = 16;

// Elements of BSON: a byte for the type, the name, and the value.
const LIST_DATABASES = "\x10listDatabases\0\x01\0\0\0" + "\x08nameOnly\0\x01" + "\x02$db\0\x06\0\0\0admin\0";
const DATABASES = "\x04databases\0";
const UNAUTHORIZED = "\x10code\0\x0d\0\0\0";

export const mongodb: Probe = {
  question() {
    const document = withLength(Buffer.from(`${LIST_DATABASES}\0`, "latin1"));
    const [responseTo, flags, bodySection] = [0, 0, Buffer.of(0)];
    return withLength(Buffer.concat([...[REQUEST_ID, responseTo, OP_MSG, flags].map(int32), bodySection, document]));
  },
  read(heard) {
    if (heard.length < HEADER_BYTES || heard.readInt32LE(8) !== REQUEST_ID) return undefined;
    const named = { service: "mongodb", product: "MongoDB" };
    if (heard.includes(DATABASES, 0, "latin1")) return { ...named, auth: "none" };
    if (heard.includes(UNAUTHORIZED, 0, "latin1")) return { ...named, auth: "required" };
    return heard.length >= heard.readInt32LE(0) ? named : undefined;
  },
};

function int32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeInt32LE(value);
  return bytes;
}

function withLength(bytes: Buffer): Buffer {
  return Buffer.concat([int32(bytes.length + 4), bytes]);
}
