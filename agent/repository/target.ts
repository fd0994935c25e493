import { quote } from "../../contract/untrusted/mod.ts";
import { messageOf } from "../../contract/words.ts";
import type { RepoRequest } from "../../senses/repo/declaration.ts";
import { Refusal } from "../refusal.ts";
import { requirePermissions } from "../sandbox/permissions.ts";

export type Target = Pick<RepoRequest, "root" | "git">;

/** Settles what the repo sense may read for the folder at `path`, or refuses it with the cause. */
export async function locateTarget(path: string): Promise<Target> {
  await requirePermissions();
  const root = await Deno.realPath(path).catch((error) => {
    const cause = error instanceof Deno.errors.NotFound ? "does not exist" : `cannot be opened: ${messageOf(error)}`;
    throw new Refusal(`The path ${quote(path)} ${cause}.`);
  });
  if (!(await Deno.stat(root)).isDirectory) throw new Refusal(`The path ${quote(path)} is a file, not a folder.`);
  return { root, git: {} };
}
