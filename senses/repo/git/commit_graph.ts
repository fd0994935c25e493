import type { Commit } from "./commit.ts";
import { IdTable } from "./id_table.ts";

/** Commits by number, with one array for each field: as objects, millions of them would not fit in a sense's memory. */
export class CommitGraph {
  /** The commits that could be read. */
  readonly commits: number[] = [];
  /** Every commit that a tip or a child names, read or not. */
  readonly ids: IdTable;
  readonly #treeIds: IdTable;
  readonly #trees: (number | undefined)[] = [];
  readonly #times: number[] = [];
  readonly #authors: string[] = [];
  /** One string for each author. The one that a commit brings is a view of its whole header, and would keep that. */
  readonly #knownAuthors = new Map<string, string>();
  /** All commits' parents, end to end, and where each commit's begin. */
  readonly #parents: number[] = [];
  readonly #parentStarts = [0];

  constructor(idBytes: number) {
    this.ids = new IdTable(idBytes);
    this.#treeIds = new IdTable(idBytes);
  }

  /** Records the next commit of `ids`, or with `undefined` that it could not be read. Its parents join `ids`. */
  append(commit: Commit | undefined): void {
    const { tree, parents = [], author = "", time = 0 } = commit ?? {};
    if (commit) this.commits.push(this.#trees.length);
    if (!this.#knownAuthors.has(author)) this.#knownAuthors.set(author, author);
    this.#trees.push(tree === undefined ? undefined : this.#treeIds.numberOf(tree));
    this.#times.push(time);
    this.#authors.push(this.#knownAuthors.get(author)!);
    for (const parent of parents) this.#parents.push(this.ids.numberOf(parent));
    this.#parentStarts.push(this.#parents.length);
  }

  has(commit: number): boolean {
    return this.#trees[commit] !== undefined;
  }

  /** Nothing for a commit that was not read, or for the parent of a first commit. */
  treeOf(commit: number | undefined): string | undefined {
    const tree = commit === undefined ? undefined : this.#trees[commit];
    return tree === undefined ? undefined : this.#treeIds.idOf(tree);
  }

  parentsOf(commit: number): number[] {
    return this.#parents.slice(this.#parentStarts[commit], this.#parentStarts[commit + 1]);
  }

  isMerge(commit: number): boolean {
    return this.#parentStarts[commit + 1] - this.#parentStarts[commit] > 1;
  }

  authorOf(commit: number): string {
    return this.#authors[commit];
  }

  timeOf(commit: number): number {
    return this.#times[commit];
  }

  newestFirst(): number[] {
    return this.commits.toSorted((a, b) => this.#times[b] - this.#times[a]);
  }

  /** Each commit after its parents, whatever their clocks said. */
  *parentsFirst(): Generator<number> {
    const [FRESH, ENTERED, DONE] = [0, 1, 2];
    const states = new Uint8Array(this.ids.size);
    const stack = this.newestFirst();
    for (let commit = stack.pop(); commit !== undefined; commit = stack.pop()) {
      if (states[commit] === FRESH) {
        states[commit] = ENTERED;
        stack.push(commit);
        for (const parent of this.parentsOf(commit)) {
          if (this.has(parent) && states[parent] === FRESH) stack.push(parent);
        }
      } else if (states[commit] === ENTERED) {
        states[commit] = DONE;
        yield commit;
      }
    }
  }
}
