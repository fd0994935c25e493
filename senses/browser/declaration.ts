import { z } from "zod";
import { sightingShape } from "../../contract/schemas.ts";
import type { Sighting } from "../../contract/sighting.ts";
import { type Endpoint, pinnedShape, portSchema } from "../shared/addresses/schema.ts";
import { withPort } from "../shared/addresses/spelling.ts";
import type { Sense } from "../shared/sense.ts";
import { type Certificate, certificateSchema, type Cookie, cookieSchema } from "../shared/web/schema.ts";
import { type Hop, hopSchema, type PageReport, pageReportSchema } from "./schema.ts";

export interface BrowserRequest {
  url: string;
  /** Where the URL's origin is. */
  endpoint: Endpoint;
  /** Whether a person consented to this very host. */
  authorized: boolean;
  discoverPaths: boolean;
  /** How many redirects led to `url`. */
  redirectsBefore: number;
  maxBytes: number;
  maxLinks: number;
  /** How long one request may last. */
  timeoutMs: number;
  /** How long all of them may take. */
  budgetMs: number;
}

/** With none of `page`, `redirect` and `failure`, a blocking gap says why the visit stopped. */
export interface BrowserReply extends Sighting {
  hops: Hop[];
  cookies: Cookie[];
  certificate?: Certificate;
  /** All but the frame around its text, which the agent adds. */
  page?: PageReport;
  /** A URL outside this origin, for the agent to vet. */
  redirect?: string;
  /** Why a request got no response, and whether the address took no connection at all. */
  failure?: { reason: string; unreachable: boolean };
}

export const browserSense: Sense<BrowserRequest, BrowserReply> = {
  name: "browser",
  entry: import.meta.resolve("./main.ts"),
  request: z.object({
    url: z.string(),
    endpoint: z.object({ ...pinnedShape, port: portSchema }),
    authorized: z.boolean(),
    discoverPaths: z.boolean(),
    redirectsBefore: z.int().min(0),
    maxBytes: z.int().min(1),
    maxLinks: z.int().min(0),
    timeoutMs: z.int().min(1),
    budgetMs: z.int().min(1),
  }),
  reply: z.object({
    ...sightingShape,
    hops: z.array(hopSchema),
    cookies: z.array(cookieSchema),
    certificate: certificateSchema.optional(),
    page: pageReportSchema.optional(),
    redirect: z.string().optional(),
    failure: z.object({ reason: z.string(), unreachable: z.boolean() }).optional(),
  }),
  grant: ({ endpoint }) => ({ net: [withPort(endpoint.address, endpoint.port)] }),
  verbatim: ["redirect"],
};
