import { z } from "zod";
import { hostAndPort, isServiceAddress } from "../shared/http.ts";
import type { Sense } from "../shared/sense.ts";
import { MOST_PASSAGES, type PingRequest, type ResearchRequest, type Retrieved, retrievedSchema } from "./schema.ts";

const url = z.string().refine(isServiceAddress, "must be https");

const RESEARCH = {
  name: "research",
  entry: import.meta.resolve("./main.ts"),
  grant: ({ url }: { url: string }) => ({ net: [hostAndPort(url)] }),
  proxied: true,
} as const;

export const researchSense: Sense<ResearchRequest, Retrieved> = {
  ...RESEARCH,
  request: z.object({
    provider: z.enum(["github", "tavily", "exa", "context7", "npm", "pypi", "page"]),
    url,
    key: z.string().regex(/^[ -~]+$/, "holds a character that no key has; copy it again").optional(),
    query: z.string(),
    limit: z.int().min(1).max(MOST_PASSAGES),
    library: z.object({ name: z.string().min(1), version: z.string().optional() }).optional(),
    publicUrl: z.string().optional(),
  }),
  reply: retrievedSchema,
};

export const pingSense: Sense<PingRequest, { milliseconds: number }> = {
  ...RESEARCH,
  request: z.object({ provider: z.literal("ping"), service: z.string(), url }),
  reply: z.object({ milliseconds: z.int().min(0) }),
};
