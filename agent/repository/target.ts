import { join } from "path";
import { quote } from "../../contract/untrusted/mod.ts";
import { messageOf } from "../../contract/words.ts";
import type { RepoRequest } from "../../senses/repo/declaration.ts";
import { Refusal } from "../refusal.ts";
import type { RunOptions } from "../run_options.ts";
import { requirePermissions } from "../sandbox/permissions.ts";

export type Target = Pick<RepoRequest, "root" | "git">;

/** Settles what the repo sense may read for the folder at `path`, or refuses it with the cause. */
export async function locateTarget(path: string, options: RunOptions = {}): Promise<Target> {
  await requirePermissions();
  const root = await Deno.realPath(path).catch((error) => {
    const cause = error instanceof Deno.errors.NotFound ? "does not exist" : `cannot be opened: ${messageOf(error)}`;
    throw new Refusal(`The path ${quote(path)} ${cause}.`);
  });
  if (!(await Deno.stat(root)).isDirectory) throw new Refusal(`The path ${quote(path)} is a file, not a folder.`);
  const gitDir = join(root, ".git");
  // A plain clone needs nothing outside the target, so there is nothing to vet.
  if (await Deno.lstat(gitDir).then((info) => info.isDirectory, () => false)) return { root, git: { gitDir } };
  return { root, git: await (await import("./git_access.ts")).vetGitAccess(root, options) };
}
