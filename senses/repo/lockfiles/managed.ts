import { parentOf } from "../../shared/paths.ts";
import type { ManifestFile } from "./coverage.ts";

/** Gives a dependency that has no version of its own the one that the nearest manifest above sets, as Maven does. */
export function withManagedVersions(manifests: ManifestFile[]): ManifestFile[] {
  const managedIn = new Map(manifests.flatMap(({ folder, managed }) => managed ? [[folder, managed]] : []));
  const versionOf = (name: string, folder: string): string | undefined =>
    managedIn.get(folder)?.get(name) ?? (folder === "" ? undefined : versionOf(name, parentOf(folder)));
  return manifests.map((manifest) => {
    if (!manifest.managed) return manifest;
    const dependencies = manifest.dependencies.map((one) =>
      (one.version ?? one.range) !== undefined ? one : { ...one, version: versionOf(one.name, manifest.folder) }
    );
    return { ...manifest, dependencies };
  });
}
