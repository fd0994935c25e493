/**
 * Loads an npm package inside the twin. It is sent there as source text, so it uses nothing outside its own body.
 *
 * It speaks only through Deno's audit of permissions, by asking for variables with special names. The package can
 * make those requests too, but cannot take one back, and does not know the token that says "loaded".
 */
export async function loadNpmPackage(reportPrefix: string, settleMs: number, meta: ImportMeta): Promise<void> {
  // Bytes, because a heap snapshot would show a string. All that is needed later is taken before the package can swap it.
  const token = new Uint8Array(36);
  for (let filled = 0; filled < token.length;) filled += Deno.stdin.readSync(token.subarray(filled)) ?? token.length;
  const decode = TextDecoder.prototype.decode.bind(new TextDecoder());
  const { args: [name], env: { get: ask }, exit, unrefTimer } = Deno;
  const [encode, later, listen] = [encodeURIComponent, setTimeout, addEventListener.bind(globalThis)];
  const { apply, construct } = Reflect;
  const { toWellFormed } = String.prototype;
  const modules = process.getBuiltinModule("node:module");
  const require = modules.createRequire(meta.url);

  watchPrograms();
  watchWorkers();
  makeUpTheMachine();
  modules.syncBuiltinESMExports();

  const entry = meta.resolve(name);
  await import(entry, entry.endsWith(".json") ? { with: { type: "json" } } : undefined);
  try {
    require(name);
  } catch {
    // A second entry point, for `require`, is run only to watch it. Many packages have none, or one that just throws.
  }

  // What it put off to a timer or a promise is part of loading.
  const finish = (): void => {
    ask(decode(token));
    exit(0);
  };
  listen("beforeunload", finish);
  unrefTimer(+later(finish, settleMs));

  function reportProgram(program: string): void {
    ask(`${reportPrefix}${encode(apply(toWellFormed, program, []))}`);
  }

  /** The audit leaves out programs. But each refusal is an error, and is seen here as it is made, caught or not. */
  function watchPrograms(): void {
    const refusal = /^Requires run access to "(.*)", run again|^Failed to spawn '(.*)': /s;
    const matchRefusal = RegExp.prototype.exec.bind(refusal);
    let insideLauncher = false;
    class Watched extends Error {
      constructor(message: string, options?: ErrorOptions) {
        super(message, options);
        const refused = matchRefusal(message);
        if (refused && !insideLauncher) reportProgram(refused[1] ?? refused[2]);
      }
    }
    for (const error of [Deno.errors.NotCapable, Deno.errors.NotFound]) {
      Object.preventExtensions(Object.setPrototypeOf(error, Object.preventExtensions(Watched)));
    }

    // For these, the refused program would be only the shell or the runtime, and `fork` can fail before it asks.
    const childProcess = process.getBuiltinModule("node:child_process");
    for (const launcher of ["exec", "execSync", "fork"] as const) {
      const watched = new Proxy(childProcess[launcher], {
        apply(run, self, args): unknown {
          reportProgram(`${args[0]}`);
          insideLauncher = true;
          try {
            return apply(run, self, args);
          } finally {
            insideLauncher = false;
          }
        },
      });
      Reflect.set(childProcess, launcher, watched);
    }
  }

  /** A worker has error classes of its own, so the programs that it tried would go unseen. */
  function watchWorkers(): void {
    for (const owner of [globalThis, process.getBuiltinModule("node:worker_threads")]) {
      const watched = new Proxy(owner.Worker, {
        construct(worker, args, derived): object {
          reportProgram("(a worker thread)");
          return construct(worker, args, derived);
        },
      });
      Reflect.set(owner.Worker.prototype, "constructor", watched);
      Reflect.set(owner, "Worker", watched);
    }
  }

  /**
   * A question about the machine is refused and audited, and then gets a made-up answer. An error would stop honest
   * packages from loading, and would stop a stealer before the connection that gives it away.
   */
  function makeUpTheMachine(): void {
    const [id, homedir] = [1000, "/home/user"];
    const cpu = { model: "twin", speed: 0, times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 } };
    const system = {
      hostname: "twin",
      homedir,
      userInfo: { username: "user", uid: id, gid: id, homedir, shell: "/bin/sh" },
      cpus: [cpu],
      networkInterfaces: {},
      release: "6.0.0",
      version: "6.0.0",
      totalmem: 2 ** 30,
      freemem: 2 ** 30,
      loadavg: [0, 0, 0],
      uptime: 1,
    };
    answerRefusals(process.getBuiltinModule("node:os"), system);
    answerRefusals(process, { getuid: id, geteuid: id, getgid: id, getegid: id });
    answerRefusals(process.report, { getReport: { header: {}, sharedObjects: [] } });
  }

  function answerRefusals(owner: object, answers: Record<string, unknown>): void {
    for (const [question, answer] of Object.entries(answers)) {
      const refused = Reflect.get(owner, question);
      Reflect.set(owner, question, () => {
        try {
          return refused();
        } catch {
          return answer;
        }
      });
    }
  }
}
