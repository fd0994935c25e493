import type { History } from "./schema.ts";

/** A history of which nothing is known yet. */
export const UNREAD: History = {
  isGitRepo: false,
  summary: "history not read",
  commits: null,
  contributors: null,
  identities: null,
  topAuthorShare: null,
  busFactor: null,
  recentMaintainers: [],
  lastCommitISO: null,
  hotspots: [],
  churn: [],
  branch: null,
  head: null,
  shallow: false,
  partialClone: false,
  lowerBounds: false,
  subfolder: null,
};
