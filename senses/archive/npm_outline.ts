import { asRecord, asText, asTexts, dig, type Document } from "../shared/formats/document.ts";
import { parseJson } from "../shared/formats/json.ts";
import { gypCommands } from "../shared/red_flags/gyp.ts";
import type { Files } from "./files.ts";
import type { Hook, Outline } from "./outline.ts";

/** `prepare` runs for a git dependency alone, never for a tarball from a registry. */
const INSTALL_SCRIPTS = ["preinstall", "install", "postinstall"];
const DEPENDENCY_FIELDS = ["dependencies", "optionalDependencies", "peerDependencies"];
/** Conditions of `exports` that only a compiler asks for. */
const TOOLS_ONLY = /^(types.*|source|@.*)$/;
const SCRIPT = /(?<!\.d)\.[cm]?[jt]sx?$/;
const WHEN = "when the package is installed";

/** Reads the archive's own `package.json`: the registry's copy of it can say something else. */
export function npmOutline(files: Files): Outline {
  const manifest = parseJson(files.text("package.json"));
  const { value } = manifest;
  const commands = [dig(value, "bin"), ...Object.values(asRecord(dig(value, "bin")))].flatMap(asTexts);
  const mapped = stringsIn([dig(value, "exports"), dig(value, "imports")]).flatMap((target) => filesFor(target, files));
  return {
    entries: [...asTexts(dig(value, "main")), "index", ...mapped, ...commands],
    dependencies: [...new Set(DEPENDENCY_FIELDS.flatMap((field) => Object.keys(asRecord(dig(value, field)))))],
    hooks: [...scriptHooks(manifest), ...gypHooks(files)],
  };
}

/** A `*` in a target stands for any path. One that opens the whole package, as `./*` does, marks out no entry point. */
function filesFor(target: string, files: Files): string[] {
  const [before, after] = target.replace(/^\.\//, "").split("*");
  if (after === undefined) return [target];
  if (before === "") return [];
  return files.paths.filter((path) => path.startsWith(before) && path.endsWith(after) && SCRIPT.test(path));
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  const entries = typeof value === "object" && value !== null ? Object.entries(value) : [];
  return entries.flatMap(([key, inner]) => TOOLS_ONLY.test(key) ? [] : stringsIn(inner));
}

function scriptHooks(manifest: Document): Hook[] {
  return INSTALL_SCRIPTS.flatMap((name) => {
    const command = asText(dig(manifest.value, "scripts", name));
    return command ? commandHook(name, command, "package.json", manifest.line("scripts", name)) : [];
  });
}

/** npm builds a package that has this file, script or none, and the build runs each command in it. */
function gypHooks(files: Files): Hook[] {
  const path = "binding.gyp";
  const text = files.textIfAny(path);
  if (text === undefined) return [];
  const inner = gypCommands(text).map(({ command, line }) => ({
    ...commandHook(path, command, path, line),
    routine: true,
  }));
  return [commandHook(path, "node-gyp rebuild", path, 1), ...inner];
}

function commandHook(name: string, command: string, path: string, line: number): Hook {
  return { name, command, path, line, when: WHEN, trace: (tracer) => tracer.command(command) };
}
