import { parentOf } from "../../../shared/paths.ts";
import type { Route } from "../schema.ts";
import type { Importers } from "../source/imports.ts";
import type { SourceFile } from "../source/source_file.ts";
import { javascriptMounts } from "./javascript.ts";
import { pythonMounts } from "./python.ts";
import { type Mount, routePath } from "./route.ts";

const FINDERS: Record<string, (file: SourceFile) => Mount[]> = {
  JavaScript: javascriptMounts,
  TypeScript: javascriptMounts,
  Python: pythonMounts,
};

/** Routers are not nested deeper than this, unless they mount each other. */
const MOST_LEVELS = 8;

/** Where one file mounts the router of another, as `app.use("/users", users)` does. */
export class Mounts {
  readonly #importers: Importers;
  /** By the file that is mounted. `null` where it is mounted under several prefixes, so that none is certain. */
  readonly #parents = new Map<string, { path: string; prefix: string } | null>();

  constructor(importers: Importers) {
    this.#importers = importers;
  }

  add(file: SourceFile): void {
    for (const { prefix, modules } of FINDERS[file.language]?.(file) ?? []) {
      const [mounted] = modules.flatMap((module) => this.#importers.find(file, module));
      if (!mounted || mounted === file.path) continue;
      const known = this.#parents.get(mounted);
      this.#parents.set(mounted, known === undefined || known?.prefix === prefix ? { path: file.path, prefix } : null);
    }
  }

  /** The route as it is served, once every file has been added. */
  place(route: Route): Route {
    const prefixes: string[] = [];
    let parent = this.#parents.get(this.#routerOf(route.file));
    for (; parent && prefixes.length < MOST_LEVELS; parent = this.#parents.get(parent.path)) {
      prefixes.unshift(parent.prefix);
    }
    // To Express, the top of a router is its prefix. To Python's frameworks, the closing slash counts.
    const own = route.path === "/" && !route.file.endsWith(".py") ? "" : route.path;
    return { ...route, path: routePath([...prefixes, own]) };
  }

  /** A Python package often makes one router, to which its modules add their routes. */
  #routerOf(path: string): string {
    const top = `${parentOf(path)}/__init__.py`;
    return !this.#parents.has(path) && this.#importers.usedBy(path).includes(top) ? top : path;
  }
}
