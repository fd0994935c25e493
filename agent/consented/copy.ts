import { dirname, join } from "path";
import { quote } from "../../contract/untrusted/mod.ts";
import { grouped, megabytes, messageOf } from "../../contract/words.ts";
import { Folder } from "../../senses/shared/folder.ts";
import { Refusal } from "../refusal.ts";

const MAX_COPY_BYTES = 1_000_000_000;
const MAX_COPY_ENTRIES = 500_000;

/** A symbolic link: its path in the copy, and what it says. */
export type Link = [path: string, target: string];

/**
 * Copies a project's folders and regular files, and gives its links without making them. While the copy holds no
 * link, nothing that is written into it can land elsewhere.
 */
export async function copyProject(
  root: string,
  copy: string,
  leftOut: string[],
  signal?: AbortSignal,
): Promise<Link[]> {
  const project = new Folder(root);
  const links: Link[] = [];
  const folders = [""];
  let [bytes, entries, path] = [0, 0, ""];
  try {
    for (const folder of folders) {
      await Deno.mkdir(join(copy, path = folder), { recursive: true });
      for (const { name, kind } of project.list(folder).filter(({ name }) => !leftOut.includes(name))) {
        signal?.throwIfAborted();
        path = folder === "" ? name : `${folder}/${name}`;
        requireWithinLimits(bytes += kind === "file" ? project.size(path) : 0, ++entries);
        if (kind === "folder") folders.push(path);
        if (kind === "link") links.push([path, project.linkTarget(path)]);
        if (kind === "file") await Deno.copyFile(join(root, path), join(copy, path));
      }
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw new Refusal(`The project was not copied, at ${quote(path)}: ${messageOf(error)}.`);
  }
  return links;
}

function requireWithinLimits(bytes: number, entries: number): void {
  if (bytes > MAX_COPY_BYTES) throw new RangeError(`it is over the limit of ${megabytes(MAX_COPY_BYTES)}`);
  if (entries > MAX_COPY_ENTRIES) throw new RangeError(`it is over the limit of ${grouped(MAX_COPY_ENTRIES)} files`);
}

/** The last write to a copy. All folders are made first, so no link is made through another; a taken place is kept. */
export function makeLinks(copy: string, links: readonly Link[]): void {
  const make = (path: string, step: (absolute: string) => void): void => {
    try {
      step(join(copy, path));
    } catch (error) {
      if (error instanceof Deno.errors.AlreadyExists) return;
      throw new Refusal(`The link ${quote(path)} was not made in the copy: ${messageOf(error)}.`);
    }
  };
  for (const [path] of links) make(path, (link) => Deno.mkdirSync(dirname(link), { recursive: true }));
  for (const [path, target] of links) make(path, (link) => Deno.symlinkSync(target, link, { type: "file" }));
}
