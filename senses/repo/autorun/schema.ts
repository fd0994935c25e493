import { z } from "zod";

export type Autorun = Record<never, never>;

export const autorunSchema: z.ZodType<Autorun> = z.object({});
