import { z } from "zod";
import { sightingShape } from "../../contract/schemas.ts";
import type { Sighting } from "../../contract/sighting.ts";
import { type Pinned, pinnedShape, type SocketAddress, socketAddressSchema } from "../shared/addresses/schema.ts";
import { withPort } from "../shared/addresses/spelling.ts";
import type { Sense } from "../shared/sense.ts";
import {
  type DnsRecords,
  dnsRecordsSchema,
  type HttpReport,
  httpReportSchema,
  type PortReport,
  portReportSchema,
  type SshReport,
  sshReportSchema,
  type TlsReport,
  tlsReportSchema,
} from "./schema.ts";

/** One check for the whole list: a schema for each of a thousand ports takes as long as trying a hundred. */
const portListSchema = z.custom<number[]>(
  (list) => Array.isArray(list) && list.every((port) => Number.isInteger(port) && port >= 1 && port <= 65_535),
  "must be a list of ports",
);

export interface PortsRequest extends Pinned {
  ports: number[];
  /** How long one connection may last. */
  timeoutMs: number;
  /** How long all of them may take. */
  budgetMs: number;
}

/** What the open ports showed. */
export interface Audit extends Sighting {
  open: PortReport[];
  tls: TlsReport[];
  http: HttpReport[];
  ssh: SshReport[];
}

/** A port that is in no list was not reached in time. */
export interface PortsReply extends Audit {
  closed: number[];
  filtered: number[];
}

export const portsSense: Sense<PortsRequest, PortsReply> = {
  name: "net",
  entry: import.meta.resolve("./main.ts"),
  request: z.object({
    ...pinnedShape,
    ports: portListSchema,
    timeoutMs: z.int().min(1),
    budgetMs: z.int().min(1),
  }),
  reply: z.object({
    ...sightingShape,
    open: z.array(portReportSchema),
    closed: portListSchema,
    filtered: portListSchema,
    tls: z.array(tlsReportSchema),
    http: z.array(httpReportSchema),
    ssh: z.array(sshReportSchema),
  }),
  grant: ({ address, ports }) => ({ net: ports.map((port) => withPort(address, port)) }),
};

export interface RecordsRequest {
  host: string;
  nameServer: SocketAddress;
  timeoutMs: number;
}

export interface RecordsReply extends Sighting {
  records: DnsRecords;
}

/** Reaches the name server, and not the host. */
export const recordsSense: Sense<RecordsRequest, RecordsReply> = {
  name: "net",
  entry: import.meta.resolve("./dns/main.ts"),
  request: z.object({ host: z.string(), nameServer: socketAddressSchema, timeoutMs: z.int().min(1) }),
  reply: z.object({ ...sightingShape, records: dnsRecordsSchema }),
  grant: ({ nameServer }) => ({ net: [withPort(nameServer.address, nameServer.port)] }),
};
