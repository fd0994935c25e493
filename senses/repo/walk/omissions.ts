import type { Gap } from "../../../contract/sighting.ts";
import { quote } from "../../../contract/untrusted/mod.ts";
import { abridged } from "../../../contract/words.ts";

const NAMED_IN_A_GAP = 5;

/** The folders from which editors, agents, git hooks and CI run things unasked. */
const TOOL_FOLDER =
  /(^|\/)\.(vscode|idea|zed|devcontainer|claude|cursor|codex|gemini|windsurf|github|husky|githooks|cargo|mise|mvn|yarn)(\/|$)/i;

/** Collects the paths that a look left out, and tells those with one cause in one gap. */
export class Omissions {
  readonly #groups = new Map<string, { cause: string; blocking: boolean; paths: string[] }>();

  /** `cause` completes "It was not read: …". */
  add(path: string, cause: string, blocking = false): void {
    const key = `${blocking} ${cause}`;
    if (!this.#groups.has(key)) this.#groups.set(key, { cause, blocking, paths: [] });
    this.#groups.get(key)!.paths.push(path);
  }

  /** Adds a path that may be a folder. There is no verdict without it if a tool would run what it holds. */
  addHidden(path: string, cause: string): void {
    this.add(path || ".", cause, path === "" || TOOL_FOLDER.test(path));
  }

  gaps(): Gap[] {
    return Array.from(this.#groups.values(), ({ cause, blocking, paths }) => {
      const verb = paths.length === 1 ? "was not read:" : "were not read, each because";
      return { detail: `${abridged(paths, NAMED_IN_A_GAP, quote)} ${verb} ${cause}.`, blocking };
    });
  }
}
