import { folderOf, joinInside } from "../../shared/red_flags/paths.ts";
import type { Repo } from "../repo.ts";
import type { Check } from "./check.ts";
import { Field } from "./field.ts";
import { globMatches } from "./glob.ts";
import { formatOf, TOOL_FOLDER } from "./source.ts";

const FIXTURE_FOLDER =
  /(?:^|\/)(?:_*(?:[\w.-]*[-_.])?fixtures?_*|test[-_]?(?:data|files|assets|resources|cases)|_*snapshots_*)\//i;
const TEST_FOLDER = /(?:^|\/)(?:_*(?:[\w.-]*[-_.])?tests?_*|specs?|e2e)\//i;
const TEMPLATE_FOLDER = /(?:^|\/)(?:_*templates?(?:[-_][^/]*)?|[^/]*\{\{[^/]*)\//i;

const MANIFEST = /^(?:package\.json|pnpm-workspace\.yaml|lerna\.json|deno\.jsonc?|cargo\.toml|pyproject\.toml)$/i;
const MEMBER_LISTS = [
  "workspaces",
  "workspaces.packages",
  "packages",
  "workspace",
  "workspace.members",
  "tool.uv.workspace.members",
];
const LOCAL_SPECIFIER = /^(?:file:|link:|portal:|workspace:(?=\.)|(?=\.\.?\/))(.+)/;

/** The most globs that are tried. Past it, every folder counts as a member. */
const MAX_GLOBS = 1000;

interface Members {
  include: string[];
  exclude: string[];
}

/**
 * Tells the files that only lie there as test data from those that would run. A target picks its own folder names,
 * so a name counts only if no workspace or local dependency takes the folder in.
 */
export class Fixtures {
  readonly #workspaces: Members[] = [];
  readonly #dependencies = new Set<string>();
  #globs = 0;

  static async of(repo: Repo, paths: readonly string[]): Promise<Fixtures> {
    const fixtures = new Fixtures();
    if (!paths.some(isNamedAsInert)) return fixtures;
    const manifests = repo.tree.entries.filter(({ name, kind }) => kind === "file" && MANIFEST.test(name));
    let waiting = manifests.map(({ path }) => path);
    // A folder that is taken in can take in others.
    for (let before = Infinity; waiting.length < before;) {
      before = waiting.length;
      const { live = [], inert = [] } = Object.groupBy(
        waiting,
        (path) => isNamedAsInert(path) && !fixtures.#isTakenIn(folderOf(path)) ? "inert" : "live",
      );
      for (const path of live) {
        const document = await repo.document(path, formatOf(path)!);
        if (document) fixtures.#add(folderOf(path), new Field(document));
      }
      waiting = inert;
    }
    return fixtures;
  }

  /** Whether nothing would run the file where it lies. */
  isFixture(path: string, { liveInTests }: Pick<Check, "liveInTests">): boolean {
    const project = projectOf(path);
    const isNamed = FIXTURE_FOLDER.test(`${project}/`) || (!liveInTests && TEST_FOLDER.test(`${project}/`));
    return isNamed && !this.#isTakenIn(project);
  }

  /** Whether the file is a pattern for new projects, which need not parse before it is filled in. */
  isTemplate(path: string): boolean {
    return TEMPLATE_FOLDER.test(path) && !this.#isTakenIn(projectOf(path));
  }

  #isTakenIn(folder: string): boolean {
    if (this.#dependencies.has(folder) || this.#globs > MAX_GLOBS) return true;
    const matches = (glob: string): boolean => globMatches(glob, folder);
    return this.#workspaces.some(({ include, exclude }) => include.some(matches) && !exclude.some(matches));
  }

  #add(folder: string, manifest: Field): void {
    const globs = manifest.pick(...MEMBER_LISTS).flatMap(({ texts }) => texts);
    const inside = (list: string[]): string[] =>
      list.flatMap((glob) => joinInside(folder, glob.replace(/^!/, "")) ?? []);
    const excluded = manifest.pick("workspace.exclude", "tool.uv.workspace.exclude").flatMap(({ texts }) => texts);
    if (globs.length > 0) {
      this.#globs += globs.length;
      this.#workspaces.push({
        include: inside(globs.filter((glob) => !glob.startsWith("!"))),
        // Braces match anything here, which would leave out too much.
        exclude: inside(
          [...globs.filter((glob) => glob.startsWith("!")), ...excluded].filter((glob) => !/[{[?(]/.test(glob)),
        ),
      });
    }
    const tables = manifest.children.filter(({ key }) =>
      /dependencies$|^(?:workspace|target|patch|tool|overrides|resolutions|pnpm)$/i.test(key)
    );
    for (const { key, value } of tables.flatMap(({ descendants }) => descendants)) {
      if (typeof value !== "string") continue;
      const path = key === "path" ? value : LOCAL_SPECIFIER.exec(value)?.[1];
      if (path !== undefined) this.#dependencies.add(joinInside(folder, path) ?? "");
    }
  }
}

function isNamedAsInert(path: string): boolean {
  return FIXTURE_FOLDER.test(path) || TEST_FOLDER.test(path) || TEMPLATE_FOLDER.test(path);
}

/** Folders inside a tool's own, as in `.claude/skills/test`, say nothing of whether the tool reads them. */
function projectOf(path: string): string {
  const tool = TOOL_FOLDER.exec(path);
  return tool ? path.slice(0, tool.index) : folderOf(path);
}
