/**
 * Has a shell run `script` on `argument` if the agent ends before this is disposed of. A killed agent can tidy nothing
 * itself, so the shell waits on a pipe from it, and acts if that closes unannounced. Windows has no such shell.
 */
function ifAgentDies(script: string, argument: string): AsyncDisposable {
  if (Deno.build.os === "windows") return new AsyncDisposableStack();
  const watcher = new Deno.Command("/bin/sh", {
    args: ["-c", `trap '' HUP INT TERM; read -r _ || { ${script}; }`, "voyager-watcher", argument],
    cwd: "/",
    clearEnv: true,
    detached: true,
    stdin: "piped",
    stdout: "null",
    stderr: "null",
  }).spawn();
  return {
    async [Symbol.asyncDispose](): Promise<void> {
      await Promise.allSettled([new Blob(["\n"]).stream().pipeTo(watcher.stdin), watcher.status]);
    },
  };
}

/** A child outlives a parent that is killed, and a busy one would never notice. On Windows, a job object ends it. */
export function killIfAgentDies(processGroup: number): AsyncDisposable {
  return ifAgentDies('kill -s KILL -- "-$1"', String(processGroup));
}

/** The pause lets the children that write there die first. */
export function removeIfAgentDies(folder: string): AsyncDisposable {
  return ifAgentDies('command -p sleep 1; command -p rm -rf -- "$1"', folder);
}
