import { join } from "path";
import { z } from "zod";
import type { Sense } from "../../../shared/sense.ts";

export interface EnclosingRequest {
  gitDir: string;
  /** The names of the index files in `gitDir`. */
  indexFiles: string[];
  /** The repository's config file, if it has one. */
  config?: string;
  /** The way from the top of the checkout down to the target, with forward slashes. */
  subfolder: string;
}

/** Asks whether a repository above the target tracks files in it. It gets that repository's index, and no object. */
export const enclosingSense: Sense<EnclosingRequest, { tracks: boolean }> = {
  name: "repo",
  entry: import.meta.resolve("./main.ts"),
  request: z.object({
    gitDir: z.string(),
    indexFiles: z.array(z.string()),
    config: z.string().optional(),
    subfolder: z.string(),
  }),
  reply: z.object({ tracks: z.boolean() }),
  grant: ({ gitDir, indexFiles, config }) => ({
    read: [...indexFiles.map((name) => join(gitDir, name)), ...(config ? [config] : [])],
  }),
};
