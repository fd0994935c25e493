import { z } from "zod";

/** Where a target's git data lies. */
export type GitAccess = Record<never, never>;

export const gitAccessSchema: z.ZodType<GitAccess> = z.object({});

/** What the sense must read outside the target. */
export function gitGrant(_access: GitAccess): string[] {
  return [];
}
