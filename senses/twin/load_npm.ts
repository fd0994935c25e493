/**
 * Loads an npm package inside the twin. It is sent there as source text, so it uses nothing outside its own body.
 *
 * It speaks only through Deno's audit of permissions, by asking for variables with special names. The package can
 * make those requests too, but cannot take one back, and does not know the token that says "loaded".
 */
export async function loadNpmPackage(reportPrefix: string, settleMs: number, entry: string): Promise<void> {
  // Bytes, because a heap snapshot would show a string. All that is needed later is taken before the package can swap it.
  const token = new Uint8Array(36);
  for (let filled = 0; filled < token.length;) filled += Deno.stdin.readSync(token.subarray(filled)) ?? token.length;
  const decode = TextDecoder.prototype.decode.bind(new TextDecoder());
  const { env: { get: ask }, exit, unrefTimer } = Deno;
  const [encode, later, listen] = [encodeURIComponent, setTimeout, addEventListener.bind(globalThis)];
  const reportProgram = (program: string): void => void ask(`${reportPrefix}${encode(program.toWellFormed())}`);

  // The audit leaves out programs. But each refusal is an error, and is seen here as it is made, caught or not.
  const refusal = /^Requires run access to "(.*)", run again|^Failed to spawn '(.*)': /s;
  const matchRefusal = RegExp.prototype.exec.bind(refusal);
  let shellLine: string | undefined;
  class Watched extends Error {
    constructor(message: string, options?: ErrorOptions) {
      super(message, options);
      const refused = matchRefusal(message);
      if (refused) reportProgram(shellLine ?? refused[1] ?? refused[2]);
    }
  }
  for (const error of [Deno.errors.NotCapable, Deno.errors.NotFound]) {
    Object.preventExtensions(Object.setPrototypeOf(error, Object.preventExtensions(Watched)));
  }

  // For these two, the refused program is only the shell.
  const childProcess = process.getBuiltinModule("node:child_process");
  for (const name of ["exec", "execSync"] as const) {
    const watched = new Proxy(childProcess[name], {
      apply(run, self, args): unknown {
        shellLine = String(args[0]);
        try {
          return Reflect.apply(run, self, args);
        } finally {
          shellLine = undefined;
        }
      },
    });
    Reflect.set(childProcess, name, watched);
  }

  // A worker has error classes of its own, so the programs that it tried would go unseen.
  for (const owner of [globalThis, process.getBuiltinModule("node:worker_threads")]) {
    const watched = new Proxy(owner.Worker, {
      construct(worker, args, derived): object {
        reportProgram("(a worker thread)");
        return Reflect.construct(worker, args, derived);
      },
    });
    Reflect.set(owner, "Worker", watched);
  }
  process.getBuiltinModule("node:module").syncBuiltinESMExports();

  await import(entry, entry.endsWith(".json") ? { with: { type: "json" } } : undefined);

  // What it put off to a timer or a promise is part of loading.
  const finish = (): void => {
    ask(decode(token));
    exit(0);
  };
  listen("beforeunload", finish);
  unrefTimer(+later(finish, settleMs));
}
