import { basename, dirname, isAbsolute, relative, sep } from "path";
import { Folder } from "../../shared/folder.ts";
import type { GitAccess } from "./access.ts";

/** What the sense may read, by absolute path. Git's files name other places, and each is looked up here. */
export class Reach {
  readonly target: Folder;
  readonly #roots: Folder[];
  readonly #files: ReadonlySet<string>;

  constructor(target: Folder, { outsideFolders = [], outsideFiles = [] }: GitAccess) {
    this.target = target;
    this.#roots = [target, ...outsideFolders.map((path) => new Folder(path))];
    this.#files = new Set(outsideFiles);
  }

  /** The folder at `path`, if it is granted and the way to it passes through no link. */
  folder(path: string): Folder | undefined {
    return this.#roots.some((root) => root.kindOf(below(root.root, path) ?? "..") === "folder")
      ? new Folder(path)
      : undefined;
  }

  /** The text of a granted file above the target. */
  outsideText(path: string): string | undefined {
    return this.#files.has(path) ? new Folder(dirname(path)).text(basename(path)) : undefined;
  }
}

/** The way from `root` to `path`, with forward slashes. */
export function wayFrom(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, "/");
}

/** The same, or `undefined` if it leaves `root`. */
export function below(root: string, path: string): string | undefined {
  const way = wayFrom(root, path);
  return way === ".." || way.startsWith("../") || isAbsolute(way) ? undefined : way;
}
