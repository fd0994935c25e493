import { posix } from "path";
import { quote } from "../../contract/untrusted/mod.ts";
import { messageOf } from "../../contract/words.ts";
import { asRecord, asText, asTexts, dig } from "../shared/formats/document.ts";
import { parseJson } from "../shared/formats/json.ts";
import { parseYaml } from "../shared/formats/yaml.ts";
import { workspaceTest } from "../shared/glob.ts";
import type { Member } from "./declaration.ts";
import { Files } from "./files.ts";

const DEPENDENCY_FIELDS = ["peerDependencies", "devDependencies", "dependencies", "optionalDependencies"];

/** A project's root, then the members of its workspace and the local packages named in `linked`. */
export function membersOf(root: string, linked: readonly string[]): Member[] {
  const files = new Files(root);
  if (!files.has("package.json")) return [];
  const top = manifestAt(files, "");
  const isInWorkspace = workspaceTest([
    ...asTexts(dig(top, "workspaces", "packages") ?? dig(top, "workspaces")),
    ...asTexts(dig(parseYaml(files.textIfAny("pnpm-workspace.yaml") ?? "").value, "packages")),
  ]);

  const members = [memberOf("", top)];
  const unfound = new Set(linked);
  for (const folder of files.paths.filter((path) => path.endsWith("/package.json")).map(posix.dirname)) {
    const isListed = isInWorkspace(folder);
    try {
      const member = memberOf(folder, manifestAt(files, folder));
      if (unfound.delete(member.name ?? "") || isListed) members.push(member);
    } catch (error) {
      // Outside the workspace, a broken manifest is somebody's test fixture.
      if (isListed) throw error;
    }
  }
  return members;
}

function manifestAt(files: Files, folder: string): unknown {
  const path = posix.join(folder, "package.json");
  try {
    return parseJson(files.text(path)).value;
  } catch (cause) {
    throw new Error(`${quote(path)} was not read: ${messageOf(cause)}.`, { cause });
  }
}

function memberOf(folder: string, manifest: unknown): Member {
  const specs = new Map(DEPENDENCY_FIELDS.flatMap((field) => Object.entries(asRecord(dig(manifest, field)))));
  return {
    folder,
    name: asText(dig(manifest, "name")),
    dependencies: Array.from(specs, ([name, spec]) => [name, asText(spec) ?? ""]),
  };
}
