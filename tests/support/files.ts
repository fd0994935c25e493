import { join } from "path";
import { PROJECT_ROOT } from "./scratch.ts";

/** The project's files under `folder`, as paths from its root with forward slashes. */
export function filesUnder(folder) {
  return Array.from(Deno.readDirSync(join(PROJECT_ROOT, folder))).sort((a, b) => a.name < b.name ? -1 : 1)
    .flatMap(({ name, isDirectory }) => isDirectory ? filesUnder(`${folder}/${name}`) : [`${folder}/${name}`]);
}
