import type { Gap } from "../../contract/sighting.ts";
import { quote } from "../../contract/untrusted/mod.ts";
import { grouped, messageOf } from "../../contract/words.ts";
import { type EntryKind, Folder } from "../shared/folder.ts";

/** The most files that one walk lists. */
export const MAX_FILES = 1_000_000;

export interface Entry {
  /** Relative to the target, with forward slashes. */
  path: string;
  name: string;
  /** The folder that holds it; the target itself is `""`. */
  folder: string;
  kind: Exclude<EntryKind, "folder">;
  /** What git makes of it. Outside a repository, a file that no rule ignores is `untracked`. */
  status: "tracked" | "untracked" | "ignored";
}

/** What one walk of the target found. */
export interface Tree {
  /** Reads them. */
  folder: Folder;
  /** All but folders, git-ignored ones included, and links and special files too: those cannot be read. */
  entries: Entry[];
  /** The regular files that git does not ignore: the project as its authors see it. */
  files: Entry[];
  byPath: Map<string, Entry>;
  /** The `.git` folders at any depth, which the walk does not enter. */
  gitFolders: string[];
  truncated: boolean;
  gaps: Gap[];
}

export function walk(root: string, maxFiles: number = MAX_FILES): Tree {
  const folder = new Folder(root);
  const [entries, gitFolders, gaps]: [Entry[], string[], Gap[]] = [[], [], []];
  const pending = [""];
  for (let next = 0; next < pending.length && entries.length <= maxFiles; next++) {
    const parent = pending[next];
    try {
      for (const { name, kind } of folder.list(parent)) {
        const path = parent === "" ? name : `${parent}/${name}`;
        if (kind !== "folder") entries.push({ path, name, folder: parent, kind, status: "untracked" });
        else if (name === ".git") gitFolders.push(path);
        else if (name !== "node_modules") pending.push(path);
      }
    } catch (error) {
      gaps.push({ detail: `The folder ${quote(parent || ".")} was not read: ${messageOf(error)}.`, blocking: true });
    }
  }
  const truncated = entries.length > maxFiles;
  if (truncated) {
    entries.length = maxFiles;
    gaps.push({ detail: `The walk stopped at the limit of ${grouped(maxFiles)} files.`, blocking: true });
  }
  return {
    folder,
    entries,
    files: entries.filter(({ kind, status }) => kind === "file" && status !== "ignored"),
    byPath: new Map(entries.map((entry) => [entry.path, entry])),
    gitFolders,
    truncated,
    gaps,
  };
}
