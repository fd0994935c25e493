import type { Graph, NearbyManifest } from "../graph.ts";
import { readBerry } from "./yarn_berry.ts";
import { readClassic } from "./yarn_classic.ts";

/** Reads `yarn.lock`, which has been YAML since Yarn 2. */
export function read(text: string, manifests: NearbyManifest[]): Graph {
  return (/^"?__metadata"?:/m.test(text) ? readBerry : readClassic)(text, manifests);
}
