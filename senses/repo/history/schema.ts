import { z } from "zod";

export type History = Record<never, never>;

export const historySchema: z.ZodType<History> = z.object({});
