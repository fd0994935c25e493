import { connect as connectTcp, type Socket } from "node:net";
import { connect as connectTls } from "node:tls";
import { messageOf } from "../../../contract/words.ts";
import type { Endpoint } from "../addresses/schema.ts";
import { isAddress } from "../addresses/spelling.ts";

/** No connection came about, so nothing was sent. The message is the cause; `reached` says that a server was there. */
export class Unconnected extends Error {
  constructor(message: string, readonly reached: boolean) {
    super(message);
  }
}

const CAUSES: Record<string, string> = {
  ECONNREFUSED: "the connection was refused",
  ECONNRESET: "the server closed the connection",
  EHOSTUNREACH: "there is no route to it",
  ENETUNREACH: "there is no route to it",
};

/**
 * Connects to the pinned address and never to a name. Any certificate is let through, for the caller to judge. The
 * socket is destroyed when `signal`, whose reason names a time limit, aborts.
 */
export function connect({ host, address, port }: Endpoint, tls: boolean, signal: AbortSignal): Promise<Socket> {
  return new Promise((resolve, reject) => {
    if (signal.aborted) return reject(new Unconnected(`${signal.reason} was reached`, false));
    const socket = tls
      ? connectTls({
        host: address,
        port,
        servername: isAddress(host) ? undefined : host,
        rejectUnauthorized: false,
        checkServerIdentity: () => undefined,
      })
      : connectTcp({ host: address, port });
    let isShakingHands = false;
    const fail = (cause: string): void => {
      socket.destroy();
      const reached = isShakingHands || cause === CAUSES.ECONNRESET;
      reject(new Unconnected(isShakingHands ? `the TLS handshake failed (${cause})` : cause, reached));
    };
    const giveUp = (): void => fail(`it did not answer within ${signal.reason}`);
    signal.addEventListener("abort", giveUp);
    socket.once("connect", () => tls ? isShakingHands = true : resolve(socket));
    socket.once("secureConnect", () => resolve(socket));
    socket.on("error", (error) => fail(describeSocketError(error)));
    socket.once("close", () => {
      signal.removeEventListener("abort", giveUp);
      fail(CAUSES.ECONNRESET);
    });
  });
}

export function describeSocketError(error: unknown): string {
  const { code = "" } = error as { code?: string };
  return code.startsWith("HPE_") ? `its answer is not valid HTTP (${code})` : CAUSES[code] ?? messageOf(error);
}
