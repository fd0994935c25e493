import { inTime } from "./in_time.ts";
import type { SocketAddress } from "./schema.ts";
import { MAX_NAME_LENGTH } from "./spelling.ts";

interface Records {
  A: string;
  AAAA: string;
  MX: Deno.MxRecord;
  TXT: string[];
  CAA: Deno.CaaRecord;
}

export const RECORD_TYPES: Record<keyof Records, number> = { A: 1, MX: 15, TXT: 16, AAAA: 28, CAA: 257 };

const QUESTION_ID = 0x7679;
const INTERNET_CLASS = 1;
const IS_ANSWER = 0x80;
const NO_ERROR = 0;
const NO_SUCH_NAME = 3;
const FAILURE_NAMES: Record<number, string> = { 1: "FORMERR", 2: "SERVFAIL", 4: "NOTIMP", 5: "REFUSED" };
/** The length, the id and the flags. */
const ANSWER_START_BYTES = 6;

/** Gives a name's records, and none only when the name server says that there are none. Any other failure throws. */
export async function queryDns<Type extends keyof Records>(
  name: string,
  type: Type,
  server: SocketAddress,
  timeoutMs: number,
): Promise<Records[Type][]> {
  // A prefix such as `_dmarc.` can make a name longer than any that exists.
  if (name.length > MAX_NAME_LENGTH) return [];
  return await inTime("the name server", timeoutMs, recordsOf(name, type, server));
}

async function recordsOf<Type extends keyof Records>(
  name: string,
  type: Type,
  server: SocketAddress,
): Promise<Records[Type][]> {
  let code: number | undefined;
  try {
    const nameServer = { ipAddr: server.address, port: server.port };
    // Given a signal, Deno waits only 1 s for an answer.
    return await Deno.resolveDns(`${name}.`, type, { nameServer }) as Records[Type][];
  } catch (error) {
    if (error instanceof Deno.errors.TimedOut) {
      throw new Error("the name server gave no answer within the limit of 5 s for each try", { cause: error });
    }
    // Deno reports SERVFAIL and REFUSED as "not found" too, so the code of the answer is asked for.
    if (error instanceof Deno.errors.NotFound) {
      code = await askForCode(dnsQuestion(name, RECORD_TYPES[type]), server).catch(() => undefined);
    }
  }
  if (code === NO_ERROR || code === NO_SUCH_NAME) return [];
  throw new Error(`the name server ${code ? `answered ${FAILURE_NAMES[code] ?? code}` : "gave no clear answer"}`);
}

/** One question, framed for TCP. */
export function dnsQuestion(name: string, type: number, recordClass = INTERNET_CLASS): Uint8Array {
  const pair = (value: number): number[] => [value >> 8, value & 0xff];
  const recursionDesired = recordClass === INTERNET_CLASS ? 0x100 : 0;
  const message = [
    ...[QUESTION_ID, recursionDesired, 1, 0, 0, 0].flatMap(pair),
    ...[...name.split("."), ""].flatMap((label) => [label.length, ...new TextEncoder().encode(label)]),
    ...[type, recordClass].flatMap(pair),
  ];
  return Uint8Array.from([...pair(message.length), ...message]);
}

/** The response code, if `bytes` begin an answer to {@link dnsQuestion}. */
export function dnsAnswerCode(bytes: Uint8Array): number | undefined {
  const isOurs = bytes.length >= ANSWER_START_BYTES && (bytes[2] << 8 | bytes[3]) === QUESTION_ID;
  return isOurs && bytes[4] & IS_ANSWER ? bytes[5] & 0x0f : undefined;
}

async function askForCode(question: Uint8Array, server: SocketAddress): Promise<number | undefined> {
  const connection = await Deno.connect({ hostname: server.address, port: server.port });
  await connection.write(question);
  const start: number[] = [];
  for await (const chunk of connection.readable) {
    if (start.push(...chunk.subarray(0, ANSWER_START_BYTES)) >= ANSWER_START_BYTES) break;
  }
  return dnsAnswerCode(Uint8Array.from(start));
}
