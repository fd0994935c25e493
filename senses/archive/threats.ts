import type { Finding, Level } from "../../contract/finding.ts";
import { quote } from "../../contract/untrusted/mod.ts";
import { megabytes } from "../../contract/words.ts";
import { describe, type Sign, type SignKind, Tracer } from "../shared/red_flags/mod.ts";
import type { Language, Source } from "./code/sources.ts";
import type { Files } from "./files.ts";
import { finding } from "./kinds.ts";
import type { Capability } from "./schema.ts";

/** The largest file whose values are followed from call to call. */
const MAX_TRACED_BYTES = 16_000_000;

/** What a threat needs to do harm. */
const ACTING: Capability[] = ["process", "network", "dynamic-code", "file-write"];

/**
 * What no library does even in a function, where a loader might fetch code or an installer edit a profile. Python
 * libraries do unpickle what they have decoded.
 */
const NEVER_HONEST: Record<Language, SignKind[]> = {
  javascript: ["sends-secrets", "reverse-shell", "decoded-code"],
  python: ["sends-secrets", "reverse-shell"],
};

/** The red flags in a file that is able to act on them. Throws if the file cannot be followed. */
export function threatsIn(files: Files, source: Source): Finding[] {
  const { path, language, sites, problem } = source;
  const mayAct = problem !== undefined || ACTING.some((capability) => sites.has(capability));
  if (!language || !mayAct) return [];
  if (files.size(path) > MAX_TRACED_BYTES) throw new Error(`it is over the limit of ${megabytes(MAX_TRACED_BYTES)}`);

  // One tracer for each file, since a tracer keeps all that it has read.
  const tracer = new Tracer((wanted) => wanted === path ? files.text(path) : undefined);
  const { flags, unread } = tracer.file(path, { folder: "", language, imports: 0 });
  if (unread.length > 0) throw new Error(unread[0].cause);
  return Array.from(Map.groupBy(flags, ({ kind }) => kind).values(), (signs) => {
    const sign = signs.find(({ onLoad }) => onLoad) ?? signs[0];
    const detail = `${quote(path)} ${describe({ ...sign, path: undefined })}.`;
    return finding("package-threat-sign", { level: levelOf(sign, source), detail, path, line: sign.line });
  });
}

function levelOf({ kind, onLoad }: Sign, { reachable, language }: Source): Level {
  return reachable && (onLoad || NEVER_HONEST[language!].includes(kind)) ? "high" : "medium";
}
