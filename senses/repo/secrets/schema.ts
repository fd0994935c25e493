import { z } from "zod";

export type Secrets = Record<never, never>;

export const secretsSchema: z.ZodType<Secrets> = z.object({});
