import { delimiter, isAbsolute, join } from "path";
import { setting } from "../settings.ts";

/** Finds a program on the user's PATH. Relative entries are passed over: they could lie in the target. */
export function findProgram(name: string): string | undefined {
  const file = Deno.build.os === "windows" ? `${name}.exe` : name;
  return (setting("PATH") ?? "").split(delimiter).filter(isAbsolute).map((folder) => join(folder, file)).find(exists);
}

export function exists(path: string): boolean {
  try {
    return Boolean(Deno.statSync(path));
  } catch {
    return false;
  }
}
