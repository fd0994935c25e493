import { type Finding, rank } from "../../../contract/finding.ts";
import type { Gap } from "../../../contract/sighting.ts";
import { count, grouped } from "../../../contract/words.ts";
import type { Secret } from "../../shared/secrets/mod.ts";
import { ancestry, shallowEnds } from "../git/ancestry.ts";
import type { Commit } from "../git/commit.ts";
import { utf8 } from "../git/cursor.ts";
import { Losses } from "../git/losses.ts";
import { LimitReached, Objects } from "../git/objects.ts";
import { isId, Refs } from "../git/refs.ts";
import type { Repository } from "../git/repository.ts";
import { changedFiles, subtree } from "../git/trees.ts";
import { MAX_FILES } from "../tree.ts";
import { inHistory } from "./judge.ts";
import { scanBytes } from "./scan.ts";

const MAX_TAG_DEPTH = 10;
const COMMITS_PER_PROGRESS = 2000;
const NO_SECRETS: readonly Secret[] = [];

interface PastSecrets {
  /** One for each secret: where it weighs most, at the first commit that put it there. */
  findings: Finding[];
  gaps: Gap[];
  versions: number;
}

/** Searches each version of a file that any ref reaches, once. Replacements and grafts hide nothing from it. */
export async function searchPast(repository: Repository, progress: (line: string) => void): Promise<PastSecrets> {
  const gaps: Gap[] = [];
  using objects = new Objects(repository, (detail) => gaps.push({ detail, blocking: false }));
  const losses = new Losses();
  const shallow = shallowEnds(repository);
  const commits = ancestry(objects, tipsOf(new Refs(repository), objects, losses), { shallow }, losses);
  const bySubject = new Map<string | undefined, Finding>();
  const byVersion = new Map<string, readonly Secret[]>();
  let [versions, done] = [0, 0];

  for (const commit of parentsFirst(commits)) {
    if (done++ % COMMITS_PER_PROGRESS === 0) {
      progress(`Searching the history: ${grouped(done)} of ${count(commits.size, "commit")}`);
    }
    const changed = losses.attempt(commit.id, () => changesOf(objects, commit, commits, repository.subfolder)) ?? [];
    for (const { path, id } of changed) {
      if (losses.stopped) break;
      if (!byVersion.has(id)) {
        const bytes = losses.attempt(commit.id, () => objects.bytes(id, "blob"));
        const secrets = bytes && await scanBytes(bytes, path);
        if (secrets) versions++;
        byVersion.set(id, secrets?.length ? secrets : NO_SECRETS);
      }
      for (const found of byVersion.get(id)!.flatMap((secret) => inHistory(secret, path, commit.id))) {
        const earlier = bySubject.get(found.subject);
        if (!earlier || rank(found.level) > rank(earlier.level)) bySubject.set(found.subject, found);
      }
    }
    if (losses.stopped) break;
  }
  gaps.push(...losses.gaps("The search of the history for secrets"));
  if (shallow.size > 0) {
    gaps.push({ detail: "The commits that this shallow clone lacks were not searched for secrets.", blocking: false });
  }
  return { findings: [...bySubject.values()], gaps, versions };
}

/** The commits that HEAD and the refs name, through any tags. */
function tipsOf(refs: Refs, objects: Objects, losses: Losses): string[] {
  const peel = (id: string, depth: number): string | undefined => {
    const { type, bytes } = objects.read(id);
    if (type !== "tag") return type === "commit" ? id : undefined;
    const [, tagged = ""] = /^object (\w+)/.exec(utf8(bytes)) ?? [];
    return depth < MAX_TAG_DEPTH && isId(tagged, objects.idBytes) ? peel(tagged, depth + 1) : undefined;
  };
  const ids = new Set(["HEAD", ...refs.names("refs")].flatMap((name) => refs.resolve(name).id ?? []));
  return [...ids].flatMap((id) => (losses.stopped ? [] : losses.attempt(id, () => peel(id, 0)) ?? []));
}

/** Each commit after its parents, whatever their clocks said. */
function* parentsFirst(commits: ReadonlyMap<string, Commit>): Generator<Commit> {
  const entered = new Set<string>();
  const stack = [...commits.values()].sort((a, b) => b.time - a.time).map((commit) => ({ commit, ready: false }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { commit, ready } = top;
    if (ready) yield commit;
    if (entered.has(commit.id)) continue;
    entered.add(commit.id);
    stack.push({ commit, ready: true });
    for (const id of commit.parents) if (commits.has(id)) stack.push({ commit: commits.get(id)!, ready: false });
  }
}

function changesOf(
  objects: Objects,
  { tree, parents }: Commit,
  commits: ReadonlyMap<string, Commit>,
  subfolder: string,
): { path: string; id: string }[] {
  const before = subtree(objects, commits.get(parents[0])?.tree, subfolder);
  const changes = changedFiles(objects, before, subtree(objects, tree, subfolder)).take(MAX_FILES + 1).toArray();
  if (changes.length > MAX_FILES) {
    throw new LimitReached(`a commit adds more than the limit of ${count(MAX_FILES, "file")}`);
  }
  return changes;
}
