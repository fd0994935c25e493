import { z } from "zod";

/** How much was searched for secrets. What turned up is among the findings. */
export interface Secrets {
  /** The text files that were searched, each one whole. */
  textFiles: number;
  /** The files that were left aside as binary. */
  binaryFiles: number;
  /** The past versions of files that were searched; `null` unless the history was asked for and read. */
  pastVersions: number | null;
}

export const secretsSchema: z.ZodType<Secrets> = z.object({
  textFiles: z.int().min(0),
  binaryFiles: z.int().min(0),
  pastVersions: z.int().min(0).nullable(),
});
