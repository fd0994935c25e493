import { shellWord } from "../../contract/words.ts";
import { fileURLToPath } from "node:url";
import { Refusal } from "../refusal.ts";

/**
 * The agent starts Deno, which is every permission, so it asks for them all in plain sight. On a terminal Deno prompts
 * for what is missing; elsewhere the refusal gives the whole command.
 */
export async function requirePermissions(): Promise<void> {
  for (const name of ["run", "env", "read", "write", "net"] as const) {
    if ((await Deno.permissions.request({ name })).state !== "granted") {
      throw new Refusal(
        `Voyager needs Deno's permissions to start its confined senses (${name} is missing). Run:\n\n  ${fullCommand()}`,
      );
    }
  }
}

function fullCommand(): string {
  const main = Deno.mainModule.startsWith("file:") ? fileURLToPath(Deno.mainModule) : Deno.mainModule;
  const root = new URL("../..", import.meta.url).href;
  const fromClone = root.startsWith("file:") && !root.includes("/node_modules/") && Deno.mainModule.startsWith(root);
  const config = fromClone ? ["--config", fileURLToPath(`${root}deno.json`)] : ["--no-config"];
  return ["deno", "run", ...config, "-A", main, ...Deno.args].map(shellWord).join(" ");
}
