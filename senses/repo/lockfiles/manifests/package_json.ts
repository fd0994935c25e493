import { grouped } from "../../../../contract/words.ts";
import { asText, asTexts, dig } from "../../../shared/formats/document.ts";
import { parseJson } from "../../../shared/formats/json.ts";
import type { Declared, Manifest } from "../manifest.ts";
import { identify, requestsIn } from "../npm.ts";

/** A peer is the choice of whoever installs the package, so it is no dependency to vet. */
const FIELDS = ["dependencies", "optionalDependencies", "devDependencies"];

/** Each glob is tried on each manifest below. */
const MAX_WORKSPACE_GLOBS = 2000;

export function read(text: string): Manifest {
  const { value, line } = parseJson(text);
  const dependencies = FIELDS.flatMap((field) =>
    requestsIn(value, [field]).flatMap(([key, spec]): Declared[] => {
      if (typeof spec !== "string") return [];
      const use = { dev: field === "devDependencies", optional: field === "optionalDependencies" };
      return [{ ...identify(key, spec.trim()), spec, line: line(field, key), ...use }];
    })
  );
  const workspaces = asTexts(dig(value, "workspaces", "packages") ?? dig(value, "workspaces"));
  if (workspaces.length > MAX_WORKSPACE_GLOBS) {
    throw new RangeError(`it has more workspace globs than the limit of ${grouped(MAX_WORKSPACE_GLOBS)}`);
  }
  return {
    name: asText(dig(value, "name")),
    version: asText(dig(value, "version")),
    dependencies,
    workspaces,
  };
}
