import { z } from "zod";

export type Orientation = Record<never, never>;

export const orientationSchema: z.ZodType<Orientation> = z.object({});
