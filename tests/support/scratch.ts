import { dirname, join } from "path";

export const PROJECT_ROOT = dirname(dirname(import.meta.dirname));

/** A temporary folder holding `files` (text, bytes, or a value to save as JSON). Declare it with `using`. */
export function scratch(files = {}) {
  const root = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "voyager-test-" }));
  const folder = {
    root,
    path: (...names) => join(root, ...names),
    write(more) {
      for (const [name, content] of Object.entries(more)) {
        Deno.mkdirSync(dirname(join(root, name)), { recursive: true });
        if (content instanceof Uint8Array) Deno.writeFileSync(join(root, name), content);
        else {Deno.writeTextFileSync(
            join(root, name),
            typeof content === "string" ? content : JSON.stringify(content, null, 2),
          );}
      }
      return folder;
    },
    git: (...args) => git(root, ...args),
    /** Writes `more`, and commits everything, in a repository that is made on first use. */
    commit(more = {}, author = "Dev <dev@one.example>") {
      folder.write(more).git("init", "-q", "-b", "main");
      folder.git("add", "-A");
      folder.git("commit", "-q", "--allow-empty", "-m", "Change", `--author=${author}`);
      return folder;
    },
    [Symbol.dispose]: () => Deno.removeSync(root, { recursive: true }),
  };
  return folder.write(files);
}

/** Runs the real git, untouched by the user's settings, and gives what it printed. */
export function git(cwd, ...args) {
  const { success, stdout, stderr } = new Deno.Command("git", {
    args: ["-c", "user.name=Dev", "-c", "user.email=dev@one.example", "-c", "protocol.file.allow=always", ...args],
    cwd,
    env: { GIT_CONFIG_GLOBAL: Deno.build.os === "windows" ? "NUL" : "/dev/null", GIT_CONFIG_NOSYSTEM: "1" },
  }).outputSync();
  if (!success) throw new Error(`git ${args.join(" ")} failed: ${new TextDecoder().decode(stderr)}`);
  return new TextDecoder().decode(stdout).trim();
}

export function utf16(text) {
  return new Uint8Array(new Uint16Array(`\ufeff${text}`.split("").map((unit) => unit.charCodeAt(0))).buffer);
}
