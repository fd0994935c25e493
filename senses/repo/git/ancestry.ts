import { count } from "../../../contract/words.ts";
import { Unreadable } from "../../shared/folder.ts";
import { type Commit, readCommit } from "./commit.ts";
import type { Losses } from "./losses.ts";
import { LimitReached, type Objects } from "./objects.ts";
import { isId, type Refs } from "./refs.ts";
import { isOn, optionalText, type Repository } from "./repository.ts";

/** The most commits that one walk reads. */
const MAX_COMMITS = 2_000_000;

/** How many replacements of a replacement git follows. */
const MAX_REPLACE_DEPTH = 5;
const REPLACE_FOLDER = "refs/replace";

/** Where a repository tells git to see its history otherwise than the commits say. */
interface Overrides {
  /** The commits at which a shallow clone ends. */
  shallow: ReadonlySet<string>;
  grafts?: ReadonlyMap<string, string[]>;
  replacements?: ReadonlyMap<string, string>;
}

export function shallowEnds({ commonDir }: Repository): Set<string> {
  return new Set(optionalText(commonDir, "shallow").match(/\S+/g));
}

/** All that git heeds when it counts commits. */
export function overridesOf(repository: Repository, refs: Refs): Overrides {
  const grafts = optionalText(repository.commonDir, "info/grafts").split("\n")
    .map((line) => line.trim().toLowerCase().split(/\s+/))
    .filter((ids) => ids.every((id) => isId(id, repository.idBytes)));
  const replacing = isOn(repository.config, "core.usereplacerefs") === false ? [] : refs.names(REPLACE_FOLDER);
  return {
    shallow: shallowEnds(repository),
    grafts: new Map(grafts.map(([id, ...parents]) => [id, parents])),
    replacements: new Map(replacing.flatMap((name) => {
      const { id } = refs.resolve(name);
      return id ? [[name.slice(REPLACE_FOLDER.length + 1), id]] : [];
    })),
  };
}

/** The commits that `tips` reach, by id. What cannot be read goes to `losses`, and the rest is still walked. */
export function ancestry(
  objects: Objects,
  tips: readonly string[],
  overrides: Overrides,
  losses: Losses,
  limit: number = MAX_COMMITS,
): Map<string, Commit> {
  const commits = new Map<string, Commit>();
  const pending = new Set(tips);
  for (const id of pending) {
    if (losses.stopped) break;
    losses.attempt(id, () => {
      if (pending.size > limit) throw new LimitReached(`there are more than the limit of ${count(limit, "commit")}`);
      const commit = readCommit(objects, replacementOf(id, overrides));
      commit.id = id;
      commit.parents = overrides.shallow.has(id) ? [] : overrides.grafts?.get(id) ?? commit.parents;
      commits.set(id, commit);
      for (const parent of commit.parents) pending.add(parent);
    });
  }
  return commits;
}

function replacementOf(original: string, { replacements }: Overrides): string {
  let id = original;
  for (let depth = 0; replacements?.has(id); depth++) {
    if (depth === MAX_REPLACE_DEPTH) throw new Unreadable("its replacements lead round in a loop");
    id = replacements.get(id)!;
  }
  return id;
}
