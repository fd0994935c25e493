import { z } from "zod";

export type Lockfiles = Record<never, never>;

export const lockfilesSchema: z.ZodType<Lockfiles> = z.object({});
