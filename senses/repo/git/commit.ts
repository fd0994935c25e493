import { Unreadable } from "../../shared/folder.ts";
import { utf8 } from "./cursor.ts";
import { isId } from "./refs.ts";

export interface Commit {
  id: string;
  tree: string;
  parents: string[];
  /** `Name <address>`, as written. */
  author: string;
  /** When it was committed, in seconds; 0 if it does not say. */
  time: number;
}

const NEWLINE = 10;
const COMMITTER_INITIAL = "c".charCodeAt(0);
const MAX_AUTHOR_LENGTH = 1000;

/** Reads a commit's first headers. Its signature and message, which are most of it, are not decoded. */
export function parseCommit(id: string, bytes: Uint8Array): Commit {
  const commit: Commit = { id, tree: "", parents: [], author: "", time: 0 };
  const headers = bytes.subarray(0, endOfCommitter(bytes));
  let text = utf8(headers);
  if (text.includes("\ufffd")) text = decoderFor(bytes).decode(headers);
  for (const line of text.split("\n")) {
    const space = line.indexOf(" ");
    const [key, value] = [line.slice(0, space), line.slice(space + 1)];
    if (key === "tree") commit.tree ||= value;
    else if (key === "parent") commit.parents.push(value);
    else if (key === "author") commit.author = value.slice(0, Math.min(value.indexOf(">") + 1, MAX_AUTHOR_LENGTH));
    else if (key === "committer") commit.time = Number.parseInt(value.slice(value.lastIndexOf(">") + 1)) || 0;
  }
  const isValid = (other: string): boolean => isId(other, id.length / 2);
  if (!isValid(commit.tree) || !commit.parents.every(isValid)) throw new Unreadable("it is damaged");
  return commit;
}

function endOfCommitter(bytes: Uint8Array): number {
  for (let start = 0;;) {
    const end = bytes.indexOf(NEWLINE, start);
    if (end < 0) return bytes.length;
    if (end === start || bytes[start] === COMMITTER_INITIAL) return end;
    start = end + 1;
  }
}

/** A commit that is not UTF-8 names its encoding in a header. */
function decoderFor(bytes: Uint8Array): TextDecoder {
  const label = /^encoding (.+)$/m.exec(utf8(bytes).split("\n\n", 1)[0])?.[1];
  try {
    return new TextDecoder(label ?? "latin1");
  } catch {
    return new TextDecoder("latin1");
  }
}
