import { join } from "path";

/** A private temporary folder. Declared with `await using`, it is removed however the work ends. */
export interface Throwaway extends AsyncDisposable {
  /** Makes a folder inside it, and gives its real path. */
  folder(...names: string[]): string;
}

export async function throwaway(): Promise<Throwaway> {
  const root = await Deno.realPath(await Deno.makeTempDir({ prefix: "voyager-" }));
  return {
    folder(...names) {
      const path = join(root, ...names);
      Deno.mkdirSync(path, { recursive: true });
      return path;
    },
    [Symbol.asyncDispose]: () => Deno.remove(root, { recursive: true }),
  };
}
