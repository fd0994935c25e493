import { z } from "zod";
import type { Sense } from "../sense.ts";
import { addressSchema, type SocketAddress, socketAddressSchema } from "./schema.ts";
import { withPort } from "./spelling.ts";

export interface ResolveRequest {
  host: string;
  /** Asked in place of the system's resolver. */
  nameServer?: SocketAddress;
  timeoutMs: number;
}

export interface ResolveReply {
  addresses: string[];
}

/** Turns a name into addresses, in a process that is gone before any of them is granted. */
export const resolveSense: Sense<ResolveRequest, ResolveReply> = {
  name: "net",
  entry: import.meta.resolve("./main.ts"),
  request: z.object({ host: z.string(), nameServer: socketAddressSchema.optional(), timeoutMs: z.int().min(1) }),
  reply: z.object({ addresses: z.array(addressSchema).min(1) }),
  grant: ({ host, nameServer }) => ({ net: [nameServer ? withPort(nameServer.address, nameServer.port) : host] }),
};
