import type { Route } from "../../shared/routes/route.ts";
import type { Identity } from "./graph.ts";

/** One dependency as a manifest asks for it. */
export interface Declared extends Identity {
  line: number;
  dev: boolean;
  /** The request to the letter, by which Yarn keys its lockfile. */
  spec?: string;
  /** Set when a sound lockfile may lack it, as it may a peer or an extra. */
  optional?: boolean;
  /** Set when the workspace's own manifest says what it is. */
  inherited?: boolean;
  /** Set on an entry of a catalog of versions for other manifests, which their lockfiles answer for. */
  catalog?: boolean;
}

export interface Manifest {
  name?: string;
  version?: string;
  dependencies: Declared[];
  /** Set when a project of its kind can have dependencies that are written elsewhere, or computed. */
  partial?: boolean;
  /** The globs of its workspace's members. */
  workspaces?: string[];
  /** The versions that it sets for its own dependencies and those of the manifests below it, by name. */
  managed?: Map<string, string | undefined>;
  routes?: Route[];
}

/** What each file in `manifests` exports. It throws as a lockfile's reader does. */
export interface ManifestReader {
  read(text: string): Manifest;
}

/** Whether the name of a group, an extra or a file says that it is for development. */
export function isDevName(name: string): boolean {
  return /(^|[^a-z])(dev|develop|development|tests?|testing|docs?|lint|linting|typing|ci)($|[^a-z])/i.test(name);
}

/** The names and aliases of what is asked for in development alone. */
export function devOnlyNames(dependencies: readonly Declared[] = []): Set<string> {
  const namesOf = (dev: boolean): Set<string> =>
    new Set(dependencies.filter((one) => one.dev === dev).flatMap(({ name, aliases = [] }) => [name, ...aliases]));
  return namesOf(true).difference(namesOf(false));
}

/** The manifests in the workspace that `globs` describe, where `!` leaves folders out. */
export function inWorkspace<T extends { folder: string }>(globs: readonly string[], manifests: readonly T[]): T[] {
  const matchAny = (patterns: string[], folder: string): boolean => patterns.some((glob) => matches(glob, folder));
  const included = globs.filter((glob) => !glob.startsWith("!"));
  const excluded = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  return manifests.filter(({ folder }) => folder !== "" && matchAny(included, folder) && !matchAny(excluded, folder));
}

/** A target's glob never becomes a regular expression, which it could make backtrack. `**` matches all the rest. */
function matches(glob: string, folder: string): boolean {
  const [wanted, names] = [glob, folder].map((path) => path.split("/").filter((name) => name !== "" && name !== "."));
  for (const [index, pattern] of wanted.entries()) {
    if (pattern === "**") return true;
    const [name, parts] = [names[index], pattern.split("*")];
    if (name === undefined) return false;
    if (parts.length === 1 ? name !== pattern : !name.startsWith(parts[0]) || !name.endsWith(parts.at(-1)!)) {
      return false;
    }
  }
  return wanted.length === names.length;
}
