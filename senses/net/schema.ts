import { z } from "zod";
import { portSchema } from "../shared/addresses/schema.ts";
import {
  type Certificate,
  certificateSchema,
  type Cookie,
  cookieSchema,
  type CorsGrades,
  corsGradesShape,
} from "../shared/web/schema.ts";

/** What a service's answer says of it. */
export interface Identity {
  /** The protocol or the daemon, such as `ssh`, `https` or `redis`. */
  service: string;
  /** The software, as it names itself. */
  product?: string;
  /** Its version, as it states it. That says nothing of its patches. */
  version?: string;
  /** The first line that it sent. */
  banner?: string;
  /** Whether a data store or a daemon serves a client that gives no password. */
  auth?: "none" | "required";
}

/** One TCP port. */
export interface PortReport extends Partial<Identity> {
  /** Its number. */
  port: number;
  /** `closed` refused the connection; `filtered` gave no answer, or could not be reached. */
  state: "open" | "closed" | "filtered";
  /** Whether `state` is `open`. */
  open: boolean;
}

/** The TLS of one port. The certificate's fields are left out when none was seen. */
export interface TlsReport extends Partial<Certificate> {
  /** The port. */
  port: number;
  /** The version that a current client gets; `null` when it cannot finish a handshake. */
  protocol: string | null;
  /** The cipher suite that it gets. */
  cipher: string | null;
  /** Each version that the server agreed to, oldest first. */
  supportedProtocols: string[];
}

/** The answer of one port to `GET /`. */
export interface HttpReport extends CorsGrades {
  /** The port. */
  port: number;
  /** The response that was graded, after any redirects within the origin. */
  url: string;
  /** Its status. */
  status: number;
  /** Its Server header. */
  server: string | null;
  /** For each security header, whether it was sent. */
  securityHeaders: Record<string, boolean>;
  /** Two of them, as they were sent. */
  headerValues: { hsts: string | null; csp: string | null };
  /** The cookies that were set. */
  cookies: Cookie[];
  /** Whether plain http leads to https; `null` on https. */
  redirectsToHttps: boolean | null;
  /** The data store or daemon behind it, if one was recognised. */
  app: string | null;
}

/** What one SSH server offers before any login. */
export interface SshReport {
  /** The port. */
  port: number;
  /** Its key exchanges. */
  keyExchanges: string[];
  /** Its kinds of host key. */
  hostKeys: string[];
  /** Its ciphers. */
  ciphers: string[];
  /** Its message authentication codes. */
  macs: string[];
  /** Those among them that are broken or too small. */
  weak: string[];
}

/** A name's records. `null` in a list or a `has` field means that the look-up failed, and not that there is none. */
export interface DnsRecords {
  /** Its mail servers, preferred first. */
  mx: string[] | null;
  /** Its text records. */
  txt: string[] | null;
  /** The CAA records that govern it, its own or a parent's. */
  caa: string[] | null;
  /** Whether it has an SPF record. */
  hasSpf: boolean | null;
  /** Whether a DMARC record governs it. */
  hasDmarc: boolean | null;
  /** Whether a CAA record governs it. */
  hasCaa: boolean | null;
  /** The SPF record. */
  spf: string | null;
  /** The DMARC record, its own or its domain's. */
  dmarc: string | null;
}

const strings = z.array(z.string());
const textOrNull = z.string().nullable();

export const portReportSchema: z.ZodType<PortReport> = z.object({
  port: portSchema,
  state: z.enum(["open", "closed", "filtered"]),
  open: z.boolean(),
  service: z.string().optional(),
  product: z.string().optional(),
  version: z.string().optional(),
  banner: z.string().optional(),
  auth: z.enum(["none", "required"]).optional(),
});

export const tlsReportSchema: z.ZodType<TlsReport> = z.object({
  port: portSchema,
  protocol: textOrNull,
  cipher: textOrNull,
  supportedProtocols: strings,
  ...certificateSchema.partial().shape,
});

export const httpReportSchema: z.ZodType<HttpReport> = z.object({
  port: portSchema,
  url: z.string(),
  status: z.int(),
  server: textOrNull,
  securityHeaders: z.record(z.string(), z.boolean()),
  headerValues: z.object({ hsts: textOrNull, csp: textOrNull }),
  cookies: z.array(cookieSchema),
  ...corsGradesShape,
  redirectsToHttps: z.boolean().nullable(),
  app: textOrNull,
});

export const sshReportSchema: z.ZodType<SshReport> = z.object({
  port: portSchema,
  keyExchanges: strings,
  hostKeys: strings,
  ciphers: strings,
  macs: strings,
  weak: strings,
});

export const dnsRecordsSchema: z.ZodType<DnsRecords> = z.object({
  mx: strings.nullable(),
  txt: strings.nullable(),
  caa: strings.nullable(),
  hasSpf: z.boolean().nullable(),
  hasDmarc: z.boolean().nullable(),
  hasCaa: z.boolean().nullable(),
  spf: textOrNull,
  dmarc: textOrNull,
});
