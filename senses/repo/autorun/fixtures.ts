/**
 * Folder names that say "nothing here runs". A target picks its own names, so they count only for a folder that no
 * workspace takes in.
 */

const FIXTURE_FOLDER =
  /(?:^|\/)(?:(?:[^/]*[-_.])?fixtures?_*|test[-_]?(?:data|files|assets|resources|cases)|_*snapshots_*)(?:\/|$)/i;
const TEST_FOLDER = /(?:^|\/)(?:(?:[^/]*[-_.])?tests?_*|specs?|e2e)(?:\/|$)/i;
const TEMPLATE_FOLDER = /(?:^|\/)_*templates?(?:[-_/]|$)|\{\{/i;

export function isNamedAsTestData(folder: string, { liveInTests = false } = {}): boolean {
  return FIXTURE_FOLDER.test(folder) || (!liveInTests && TEST_FOLDER.test(folder));
}

/** A pattern for new projects need not parse before it is filled in. */
export function isNamedAsTemplate(folder: string): boolean {
  return TEMPLATE_FOLDER.test(folder);
}
