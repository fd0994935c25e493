import { quote } from "../../../contract/untrusted/mod.ts";

/** What no routine hook does. Each phrase completes "It …". */
const RED_FLAGS = {
  "remote-code": "fetches and runs remote content",
  "decoded-code": "decodes text and runs it",
  "disguised-file": "runs a file that is named as a font, an image or other media",
  "sends-secrets": "reads credentials or the whole environment and sends them",
  "reverse-shell": "hands a shell to a remote host",
  "writes-outside": "changes start-up, agent or SSH settings outside the repository",
  padding: "hides code behind a long run of blanks",
  invisible: "holds invisible characters",
  obfuscated: "is obfuscated",
};

/** What plenty of honest scripts do, and only some kinds of file have no reason to. */
const TRAITS = {
  network: "uses the network",
  process: "starts a process",
  launch: "starts a process to do more than ask it something",
  shell: "runs a shell command",
  decodes: "decodes embedded data",
  checksum: "computes a checksum",
};

export type SignKind = keyof typeof RED_FLAGS | keyof typeof TRAITS;

/** One thing that a command or a script does. */
export interface Sign {
  kind: SignKind;
  /** The target's own text that shows it. */
  evidence: string;
  /** Whether it happens as soon as the file is loaded, and not only in a function that may never be called. */
  onLoad: boolean;
  /** The script that it stands in. Left out when that is the traced command itself. */
  path?: string;
  line?: number;
}

export function isRedFlag({ kind }: Pick<Sign, "kind">): boolean {
  return kind in RED_FLAGS;
}

/** A phrase that completes "It …", with the evidence quoted. */
export function describe({ kind, evidence, path, line }: Sign): string {
  const place = path === undefined ? "" : ` in ${quote(path)}${line === undefined ? "" : `, line ${line}`}`;
  return `${{ ...RED_FLAGS, ...TRAITS }[kind]} (${quote(evidence, 160)}${place})`;
}
