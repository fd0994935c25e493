import { grouped } from "../../../contract/words.ts";
import { MAX_DEPTH } from "../../shared/formats/document.ts";
import type { Directive } from "./directives.ts";

/** The most directives that includes may bring in, since each can multiply those of the next. */
const MAX_INCLUDED = 1_000_000;

/** Gives the function that puts what an `include` or an `import` names in its place, at any depth. */
export function includer(
  keyword: string,
  resolve: (name: string) => Directive[][],
): (directives: Directive[]) => Directive[] {
  let included = 0;
  const expand = (directives: Directive[], within: Directive[][]): Directive[] => {
    if ((included += directives.length + 1) > MAX_INCLUDED || within.length > MAX_DEPTH) {
      throw new RangeError(`its includes pass the limit of ${grouped(MAX_INCLUDED)} directives or ${MAX_DEPTH} levels`);
    }
    const around = [...within, directives];
    return directives.flatMap((directive) => {
      const { words: [first, name = ""], block } = directive;
      if (first !== keyword) return block.length === 0 ? directive : { ...directive, block: expand(block, around) };
      return resolve(name).filter((part) => !around.includes(part)).flatMap((part) => expand(part, around));
    });
  };
  return (directives) => expand(directives, []);
}

/**
 * Gives the function that finds the files which a config names. It names them by where they are deployed, so only the
 * end of a path is compared: the file's name, or its folder's for a wildcard.
 */
export function fileFinder(files: ReadonlyMap<string, Directive[]>): (name: string) => Directive[][] {
  const endOf = (path: string): { folder?: string; file: string } => {
    const [file, folder] = path.replace(/\.template$/, "").split("/").reverse();
    return { folder, file };
  };
  const all = Array.from(files, ([path, directives]) => ({ ...endOf(path), directives }));
  const [byFile, byFolder] = [Map.groupBy(all, ({ file }) => file), Map.groupBy(all, ({ folder }) => folder)];
  return (name) => {
    const { folder, file } = endOf(name);
    const namesakes = byFile.get(file) ?? [];
    const found = file.startsWith("*")
      ? (byFolder.get(folder) ?? []).filter((other) => other.file.endsWith(file.slice(1)))
      : (namesakes.some((other) => other.folder === folder)
        ? namesakes.filter((other) => other.folder === folder)
        : namesakes);
    return found.map(({ directives }) => directives);
  };
}
