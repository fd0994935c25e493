import { z } from "zod";

export type Repotector = Record<never, never>;

export const repotectorSchema: z.ZodType<Repotector> = z.object({});
