import { z } from "zod";

/** Someone who has committed lately. */
export interface Maintainer {
  /** Their name, as `.mailmap` gives it. */
  name: string;
  /** Their commits in the year up to the last commit. */
  commits: number;
}

/** How much a file that still exists has changed lately. */
export interface Churn {
  /** Relative to the target. */
  path: string;
  /** How many of the recent commits changed it. */
  changes: number;
  /** When the newest of them was committed. */
  lastChangedISO: string;
}

/** What git's objects say of a repository. A figure is `null` when the history could not be read. */
export interface History {
  /** Whether the target has a repository, or belongs to one, even if that was out of reach. */
  isGitRepo: boolean;
  /** The figures below in one line, with "at least" where they are lower bounds. */
  summary: string;
  /** The commits that HEAD reaches, as `git rev-list --count HEAD` counts them. */
  commits: number | null;
  /** Distinct author names after `.mailmap`, bots included. Merges count for no figure on authors. */
  contributors: number | null;
  /** Distinct pairs of author name and address after `.mailmap`. One person may have several. */
  identities: number | null;
  /** The share of the commits that the most active author wrote, from 0 to 1. `null` for part of a history. */
  topAuthorShare: number | null;
  /** The fewest people who wrote half of the last year's commits, bots left out. `null` for part of a history. */
  busFactor: number | null;
  /** The most active people of the year up to the last commit, bots left out. */
  recentMaintainers: Maintainer[];
  /** When HEAD was committed. */
  lastCommitISO: string | null;
  /** The source files that still exist and that recent commits changed most, most changed first. */
  hotspots: string[];
  /** The same ranking at greater length, with its figures. */
  churn: Churn[];
  /** The branch that is checked out; `null` when HEAD is detached. */
  branch: string | null;
  /** The id of the commit that is checked out. */
  head: string | null;
  /** Whether this is a shallow clone. */
  shallow: boolean;
  /** Whether this is a partial clone, which fetches objects only when it needs them. */
  partialClone: boolean;
  /** Whether the counts are lower bounds, because the clone is shallow or commits could not be read. */
  lowerBounds: boolean;
  /** Where the target lies in its repository, if below the top. The counts are the whole repository's. */
  subfolder: string | null;
}

const amount = z.int().min(0);

export const historySchema: z.ZodType<History> = z.object({
  isGitRepo: z.boolean(),
  summary: z.string(),
  commits: amount.nullable(),
  contributors: amount.nullable(),
  identities: amount.nullable(),
  topAuthorShare: z.number().min(0).max(1).nullable(),
  busFactor: amount.nullable(),
  recentMaintainers: z.array(z.object({ name: z.string(), commits: amount })),
  lastCommitISO: z.string().nullable(),
  hotspots: z.array(z.string()),
  churn: z.array(z.object({ path: z.string(), changes: amount, lastChangedISO: z.string() })),
  branch: z.string().nullable(),
  head: z.string().nullable(),
  shallow: z.boolean(),
  partialClone: z.boolean(),
  lowerBounds: z.boolean(),
  subfolder: z.string().nullable(),
});
