import { messageOf } from "../../../contract/words.ts";
import { asRecord, asText, dig } from "../formats/document.ts";
import { parseJson } from "../formats/json.ts";
import { parentOf } from "../paths.ts";
import { type Makefile, parseMakefile, WHILE_READING } from "./makefile.ts";
import { candidatesOf, joinInside, type Origin, placesOf } from "./paths.ts";
import { isNamedAsMedia } from "./places.ts";
import type { Call, Language } from "./reading.ts";
import { languageOf, readScript, type Script } from "./script.ts";
import { isRedFlag, type Sign } from "./sign.ts";

/** The most scripts, targets and modules that are followed from one command. */
export const MAX_FOLLOWED = 2000;

const MANIFESTS = ["package.json", "deno.json", "deno.jsonc"];

/** Gives a file's text, or `undefined` if there is no such file. Throws if it is there and cannot be read. */
type ReadFile = (path: string) => string | undefined;

export interface TraceOptions {
  /** The working folder, relative to the root. */
  folder?: string;
  language?: Language;
  /** How many imports deep a script's own modules are followed. Scripts that it runs are always followed. */
  imports?: number;
}

/** What a command does, in itself and in all that it calls. */
export interface Trace {
  /** Any one of these is reason to stop and look. */
  flags: Sign[];
  /** No alarm by themselves. */
  traits: Sign[];
  /** The hosts that it contacts, where they are written out. */
  hosts: string[];
  /** The names of the programs that it starts, apart from the repository's own scripts. */
  programs: string[];
  /** The files that were read. */
  scripts: string[];
  /** Files that the command or a package script runs, and that are not there. */
  missing: string[];
  /** Compiled programs that it runs, which cannot be read. */
  binaries: string[];
  /** What could not be read: a file, or the traced command itself. */
  unread: { path: string; cause: string }[];
  /** Whether it calls more than {@link MAX_FOLLOWED} things. */
  cutShort: boolean;
}

/** A command or a file that is waiting to be read. */
interface Step extends Origin {
  /** Steps with one key are the same, which ends a cycle. */
  key: string;
  read(): Script;
  /** Its text, if it is one command line and not a file with conditions of its own. */
  command?: string;
  /** For a command, its line in `path`. */
  line?: number;
  imports: number;
}

/** Follows commands through one tree of files. Each file is read once, however many commands call it. */
export class Tracer {
  readonly #readFile: ReadFile;
  readonly #packageFolders: readonly string[];
  readonly #cache = new Map<string, unknown>();

  /** `packageFolders` are where a command such as `pnpm -r build` may look for its script. */
  constructor(readFile: ReadFile, packageFolders: readonly string[] = []) {
    this.#readFile = readFile;
    this.#packageFolders = packageFolders;
  }

  command(command: string, { folder = "", language = "shell", imports = Infinity }: TraceOptions = {}): Trace {
    return this.#follow(() => [this.#commandStep(command, { folder }, imports, language)]);
  }

  file(path: string, { folder = parentOf(path), language, imports = Infinity }: TraceOptions = {}): Trace {
    return this.#follow((trace) => this.#fileSteps([path], { folder }, { language, imports }, trace));
  }

  /** Follows a script whose text the caller has, such as one that lies outside the root. */
  script(source: string, path: string, { folder = "", imports = Infinity }: TraceOptions = {}): Trace {
    const read = (): Script => readScript(source, languageOf(path, source));
    return this.#follow(() => [{ key: path, folder, path, imports, read }]);
  }

  #follow(first: (trace: Trace) => Step[]): Trace {
    const trace: Trace = {
      flags: [],
      traits: [],
      hosts: [],
      programs: [],
      scripts: [],
      missing: [],
      binaries: [],
      unread: [],
      cutShort: false,
    };
    const steps = new Map(first(trace).map((step) => [step.key, step]));
    const [hosts, programs] = [new Set<string>(), new Set<string>()];
    for (const step of steps.values()) {
      try {
        const script = step.read();
        for (const sign of script.signs) {
          const line = step.command === undefined ? sign.line : step.line;
          (isRedFlag(sign) ? trace.flags : trace.traits).push({ ...sign, path: step.path, line });
        }
        for (const host of script.hosts) hosts.add(host);
        for (const program of script.programs) programs.add(program);
        for (const next of script.calls.flatMap((call) => this.#stepsOf(call, step, trace))) {
          if (steps.has(next.key)) continue;
          if (steps.size < MAX_FOLLOWED) steps.set(next.key, next);
          else trace.cutShort = true;
        }
      } catch (error) {
        trace.unread.push({ path: step.path ?? step.command!, cause: messageOf(error) });
      }
    }
    const scripts = new Set([...steps.values()].flatMap(({ path }) => path ?? []));
    return { ...trace, hosts: [...hosts], programs: [...programs], scripts: [...scripts] };
  }

  #stepsOf(call: Call, caller: Step, trace: Trace): Step[] {
    const [folder = caller.folder] = call.folder === "" ? [] : placesOf(call.folder, caller);
    if (call.type === "package-script") {
      const folders = call.everywhere ? [folder, ...this.#packageFolders] : [this.#nearestPackage(folder)];
      return folders.flatMap((each) =>
        MANIFESTS.flatMap((file) => this.#packageSteps(call.name, joinInside(each, file)!, caller.imports))
      );
    }
    if (call.type === "make") return this.#makeSteps(call, folder, caller.imports);

    const imports = caller.imports - Number(call.type === "import");
    if (imports < 0) return [];
    const origin = { folder, path: caller.command === undefined ? caller.path : undefined };
    const candidates = candidatesOf(call, origin);
    // A script's `cd` may have been undone in ways that are not followed.
    if (folder !== caller.folder) candidates.push(...candidatesOf(call, { folder: caller.folder }));
    const known = trace.unread.length + trace.binaries.length;
    const steps = this.#fileSteps(candidates, origin, { language: call.language, imports }, trace);
    const isAbsent = steps.length === 0 && known === trace.unread.length + trace.binaries.length;
    if (isAbsent && call.needed && caller.command && candidates.length > 0 && !/[$*]/.test(call.name + call.folder)) {
      trace.missing.push(candidates[0]);
    }
    if (call.type === "import" && steps.length > 0 && isNamedAsMedia(call.name) && !/\.svg$/i.test(call.name)) {
      trace.flags.push({ kind: "disguised-file", evidence: call.name, onLoad: true, path: caller.path });
    }
    return steps;
  }

  /** The first of the candidates that is there. */
  #fileSteps(
    candidates: string[],
    { folder }: Origin,
    options: TraceOptions & { imports: number },
    trace: Trace,
  ): Step[] {
    for (const path of candidates) {
      let source: string | undefined;
      try {
        source = this.#text(path);
      } catch (error) {
        trace.unread.push({ path, cause: messageOf(error) });
        return [];
      }
      if (source === undefined) continue;
      // An interpreter that is handed a file reads it, whatever bytes it starts with.
      if (isBinary(source) && (!options.language || isNamedAsMedia(path))) {
        if (!isNamedAsMedia(path)) trace.binaries.push(path);
        return [];
      }
      const language = options.language ?? languageOf(path, source);
      const read = (): Script => this.#once(`${language} ${path}`, () => readScript(source, language));
      return [{ key: `${language} ${path}\0${folder}`, folder, path, read, imports: options.imports }];
    }
    return [];
  }

  #commandStep(
    command: string,
    origin: Origin & { line?: number },
    imports: number,
    language: Language = "shell",
  ): Step {
    const read = (): Script =>
      this.#once(`${language}\0${command}`, () => readScript(command, language, { isCommand: true }));
    return { ...origin, key: `${origin.folder}\0${command}`, read, command, imports };
  }

  #nearestPackage(folder: string): string {
    const hasManifest = folder === "" || MANIFESTS.some((file) => this.#text(`${folder}/${file}`) !== undefined);
    return hasManifest ? folder : this.#nearestPackage(parentOf(folder));
  }

  #packageSteps(name: string, path: string, imports: number): Step[] {
    const folder = parentOf(path);
    const scripts = this.#once(`scripts ${path}`, () => scriptsOf(this.#text(path)));
    const names = name.includes("*")
      ? [...scripts.keys()].filter((each) => each.startsWith(name.slice(0, name.indexOf("*"))))
      : [`pre${name}`, name, `post${name}`];
    return names.filter((each) => scripts.has(each))
      .map((each) => this.#commandStep(scripts.get(each)!, { folder, path }, imports));
  }

  #makeSteps({ name, file }: Call, folder: string, imports: number): Step[] {
    const names = file ? [file] : ["GNUmakefile", "Makefile", "makefile"];
    const path = names.flatMap((each) => joinInside(folder, each) ?? []).find((each) => this.#text(each) !== undefined);
    if (path === undefined) return [];
    const { rules, includes } = this.#once<Makefile>(`make ${path}`, () => parseMakefile(this.#text(path)!));
    const { prerequisites = [], recipe = [] } = rules.get(name) ?? {};
    const calls: Call[] = [
      ...[WHILE_READING, ...prerequisites].map((target): Call => ({ type: "make", name: target, folder: "", file })),
      ...includes.map((included): Call => ({ type: "make", name, folder: "", file: included })),
    ];
    return [
      {
        key: `make ${path} ${name}`,
        folder,
        path,
        imports,
        read: () => ({ signs: [], hosts: [], programs: [], calls }),
      },
      ...recipe.map(({ command, line }) => this.#commandStep(command, { folder, path, line }, imports)),
    ];
  }

  #text(path: string): string | undefined {
    return this.#once(`text ${path}`, () => this.#readFile(path));
  }

  #once<T>(key: string, make: () => T): T {
    if (!this.#cache.has(key)) this.#cache.set(key, make());
    return this.#cache.get(key) as T;
  }
}

/** A shell runs a script that has a NUL further down, so only the first line decides. */
function isBinary(source: string): boolean {
  return /^(?:.ELF|MZ[^\n]{0,60}\0|[^\n]{0,100}\0)/.test(source) && !/^(?:#|\/[/*])/.test(source);
}

function scriptsOf(manifest: string | undefined): Map<string, string> {
  try {
    const { scripts, tasks } = asRecord(parseJson(manifest ?? "{}").value);
    const commands = Object.entries({ ...asRecord(tasks), ...asRecord(scripts) });
    return new Map(commands.map(([name, command]) => [name, asText(dig(command, "command") ?? command) ?? ""]));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // No package manager runs a script from a manifest that is not JSON.
    return new Map();
  }
}
