import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";

type Mode = "strip" | "transform";
type Strip = (text: string, mode: Mode) => string;

/** It is text, since a worker's file would need a grant to be read. */
const STRIPPER = `
const { stripTypeScriptTypes } = require("node:module");
const { port, answered } = require("node:worker_threads").workerData;
port.on("message", ({ text, mode }) => {
  try {
    port.postMessage({ code: stripTypeScriptTypes(text, { mode }) });
  } catch (error) {
    port.postMessage({ error: String(error?.message ?? error) });
  }
  Atomics.store(answered, 0, 1);
  Atomics.notify(answered, 0);
});`;

let strip: Strip | undefined;

/**
 * Turns TypeScript into JavaScript, or throws. Deno's compiler asks how large its stack is. On the main thread the C
 * library looks that up in `/proc`, which the sandbox lacks, and Deno then panics. So it runs on a thread of its own.
 */
export function stripTypes(text: string, mode: Mode): string {
  return (strip ??= startStripper())(text, mode);
}

function startStripper(): Strip {
  const { port1: ours, port2: port } = new MessageChannel();
  const answered = new Int32Array(new SharedArrayBuffer(4));
  new Worker(STRIPPER, { eval: true, workerData: { port, answered }, transferList: [port] }).unref();
  return (text, mode) => {
    Atomics.store(answered, 0, 0);
    ours.postMessage({ text, mode });
    // The last answer's notice may come late, and wake this wait early.
    while (Atomics.load(answered, 0) === 0) Atomics.wait(answered, 0, 0);
    const { code, error } = receiveMessageOnPort(ours)!.message;
    if (error !== undefined) throw new Error(error);
    return code;
  };
}
