import { depthOf, nameOf, parentOf } from "../../shared/paths.ts";
import type { Repo } from "../repo.ts";
import { roleOfFolder } from "./classify.ts";
import type { KeyDir, Role, Structure } from "./schema.ts";
import type { Sources } from "./source/scan.ts";

const MOST_KEY_DIRS = 20;

/** A folder that holds this share of all the source is described by its subfolders too. */
const MOST_OF_THE_SOURCE = 0.6;

const ROLE_WORDS: Record<Role, string> = {
  source: "source",
  test: "tests",
  fixture: "fixtures",
  example: "examples",
  docs: "docs",
  vendored: "vendored",
  generated: "generated",
};

/** What a folder's name says of it, where its role is no more than `source`. */
const PURPOSES: [string, RegExp][] = [
  ["CI", /^(\.github|\.circleci|\.gitlab|\.buildkite|\.?ci)$/],
  ["packages", /^(packages|crates|apps|modules|libs)$/],
  ["programs", /^(cmd|bin|exe)$/],
  ["scripts", /^(scripts?|tools|hack)$/],
  ["deployment", /^(k8s|kubernetes|helm|charts|terraform|infra|docker|deploy(ments?)?)$/],
  ["database", /^(db|database|migrations|prisma)$/],
  ["routes", /^(routes|routers|controllers)$/],
  ["settings", /^(configs?|conf|gradle)$/],
  ["assets", /^(assets|public|static|img|images|resources|locales)$/],
];

/** A folder with such a name that holds some of the source is a package like any other. */
const WITHOUT_CODE = new Set<string | undefined>(["assets", "deployment"]);
const SOME_OF_THE_SOURCE = 0.005;

export function structureOf(repo: Repo, sources: Sources, entrypoints: string[]): Structure {
  const { entries, truncated } = repo.tree;
  const files = entries.filter(({ status }) => status !== "ignored");
  const roles: Structure["roles"] = {};
  const filesIn = new Map<string, number>();
  for (const { path, folder } of files) {
    const role = sources.roleOf(path);
    roles[role] = (roles[role] ?? 0) + 1;
    const names = folder.split("/", 2);
    for (const top of new Set([names[0], names.join("/")])) filesIn.set(top, (filesIn.get(top) ?? 0) + 1);
  }
  return {
    root: repo.request.root,
    fileCount: files.length,
    truncated,
    languages: sources.languages(),
    roles,
    keyDirs: keyDirsOf(filesIn, sources),
    entrypoints,
  };
}

function keyDirsOf(filesIn: ReadonlyMap<string, number>, sources: Sources): KeyDir[] {
  const holdsMost = (folder: string): boolean => sources.bytesIn(folder) > MOST_OF_THE_SOURCE * sources.bytesIn("");
  const weight = ({ path }: KeyDir): number => sources.bytesIn(path);
  const { 1: tops = [], 2: below = [] } = Object.groupBy(
    Array.from(filesIn, ([path, files]) => ({ path, role: purposeOf(path, sources), files }))
      .filter(({ path, role }) => role === "CI" || !path.startsWith("."))
      .sort((a, b) => weight(b) - weight(a) || b.files - a.files),
    ({ path }) => depthOf(path),
  );
  return [...tops, ...below.filter(({ path }) => holdsMost(parentOf(path)))].slice(0, MOST_KEY_DIRS);
}

function purposeOf(folder: string, sources: Sources): string {
  const role = roleOfFolder(folder);
  if (role !== "source") return ROLE_WORDS[role];
  const named = PURPOSES.find(([, names]) => names.test(nameOf(folder)))?.[0];
  const bytes = sources.bytesIn(folder);
  const isMisnamed = WITHOUT_CODE.has(named) && bytes > SOME_OF_THE_SOURCE * sources.bytesIn("");
  if (named && !isMisnamed) return named;
  return bytes > 0 ? "source" : "other";
}
