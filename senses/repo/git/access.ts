import { z } from "zod";

/** Where a target's git data lies, as the agent vetted it. All paths are real. It is empty when there is none. */
export interface GitAccess {
  gitDir?: string;
  /** The top of the checkout, when that lies above the target. */
  top?: string;
  /** The git directories outside the target that may be read. */
  outsideFolders?: string[];
  /** The `.gitignore` and `.mailmap` files above the target that may be read. */
  outsideFiles?: string[];
  /** Why the target's git directory may not be read. It completes "It was not read: …". */
  withheld?: string;
}

export const gitAccessSchema: z.ZodType<GitAccess> = z.object({
  gitDir: z.string().optional(),
  top: z.string().optional(),
  outsideFolders: z.array(z.string()).optional(),
  outsideFiles: z.array(z.string()).optional(),
  withheld: z.string().optional(),
});

/** What the sense must read outside the target. */
export function gitGrant({ outsideFolders = [], outsideFiles = [] }: GitAccess): string[] {
  return [...outsideFolders, ...outsideFiles];
}
