import { z } from "zod";
import { sightingShape } from "../../contract/schemas.ts";
import type { Sighting } from "../../contract/sighting.ts";
import {
  type Pinned,
  pinnedShape,
  portSchema,
  type SocketAddress,
  socketAddressSchema,
} from "../shared/addresses/schema.ts";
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
    ports: z.array(portSchema),
    timeoutMs: z.int().min(1),
    budgetMs: z.int().min(1),
  }),
  reply: z.object({
    ...sightingShape,
    open: z.array(portReportSchema),
    closed: z.array(portSchema),
    filtered: z.array(portSchema),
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
