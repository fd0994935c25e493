import { type Target, TOOL_FOLDER } from "./source.ts";

/** The most paths that links to folders may add. */
const MAX_LINKED_PATHS = 100_000;
const MAX_LINKED_DEPTH = 8;

/** Every path at which a tool may find a file: those of the walk, and those that the walk does not enter. */
export function candidatePaths(target: Target): string[] {
  const { entries, skipped } = target.repo.tree;
  const links = entries.filter(({ kind, path }) => kind === "link" && TOOL_FOLDER.test(path));
  const budget = { left: MAX_LINKED_PATHS };
  return [
    ...entries.map(({ path }) => path),
    ...links.flatMap(({ path }) => behind(path, target, budget, MAX_LINKED_DEPTH)),
    ...skipped.flatMap((folder) => sitePackages(folder, target)),
  ];
}

/** What lies behind a link such as `.vscode -> config/editor`, by the paths that the tool would use. */
function behind(path: string, target: Target, budget: { left: number }, depth: number): string[] {
  if (depth === 0) return [];
  const paths = namesIn(path, target).map((name) => `${path}/${name}`);
  if ((budget.left -= paths.length) < 0) {
    target.repo.missed(path, "its links lead to too many files", { blocking: true });
    return [];
  }
  return paths.flatMap((each) => [each, ...behind(each, target, budget, depth - 1)]);
}

/** The top of a virtual environment's site-packages, where Python looks for start-up files. */
function sitePackages(environment: string, target: Target): string[] {
  const versions = namesIn(`${environment}/lib`, target).filter((name) => /^py/.test(name));
  return [...versions.map((name) => `${environment}/lib/${name}/site-packages`), `${environment}/Lib/site-packages`]
    .flatMap((folder) => namesIn(folder, target).map((name) => `${folder}/${name}`))
    .filter((path) => /(?:\.pth|\.start|customize\.py)$/.test(path));
}

/** A link that leads out or round is reported by the walk, or by the check that wants the file. */
function namesIn(path: string, { files }: Target): string[] {
  try {
    return files.list(path);
  } catch {
    return [];
  }
}
