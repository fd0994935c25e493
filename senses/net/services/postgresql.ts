import type { Probe } from "./probe.ts";

/** Asks whether the server has TLS, which a client does before it names a user. */
const SSL_REQUEST = Uint8Array.of(0, 0, 0, 8, 0x04, 0xd2, 0x16, 0x2f);

export const postgresql: Probe = {
  question: () => SSL_REQUEST,
  // One letter is all that it answers, and a slow banner can start with the same.
  read: (heard) =>
    /^[SN]$/.test(heard.toString("latin1"))
      ? { service: "postgresql", product: "PostgreSQL", tentative: true }
      : undefined,
};
