import type { Sign } from "./sign.ts";

/** What a command does, in itself and in all that it calls. */
export interface Trace {
  /** Any one of these is reason to stop and look. */
  flags: Sign[];
  /** No alarm by themselves. */
  traits: Sign[];
  /** The hosts that it contacts, where they are written out. */
  hosts: string[];
  /** The names of the programs that it starts, apart from the repository's own scripts. */
  programs: string[];
  /** The files that were read. */
  scripts: string[];
  /** Files that the command or a package script runs, and that are not there. */
  missing: string[];
  /** Compiled programs that it runs, which cannot be read. */
  binaries: string[];
  /** What could not be read: a file, or the traced command itself. */
  unread: { path: string; cause: string }[];
  /** Whether it calls more things than are followed. */
  cutShort: boolean;
}

export function emptyTrace(): Trace {
  return {
    flags: [],
    traits: [],
    hosts: [],
    programs: [],
    scripts: [],
    missing: [],
    binaries: [],
    unread: [],
    cutShort: false,
  };
}
