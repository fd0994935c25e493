import { grouped } from "../../../contract/words.ts";
import { lineFinder } from "../text.ts";
import { hostsIn, isLoopback, isNamedAsMedia, isOutsideSetting } from "./places.ts";
import { ShellFunctions } from "./shell/functions.ts";
import { isRedFlag, type Sign, type SignKind } from "./sign.ts";
import { baseName, CUT, DECODED, MAX_VALUE_LENGTH, REMOTE } from "./values.ts";

export type Language = "shell" | "batch" | "powershell" | "javascript" | "python" | "ruby" | "php" | "compiled";

/** Something else in the repository that a script sets off. */
export interface Call {
  type: "file" | "import" | "package-script" | "make";
  /** A path as the script spells it, or the name of a script or target. */
  name: string;
  /** The working folder, relative to where the caller started. */
  folder: string;
  language?: Language;
  /** Whether the caller fails if the file is not there. */
  needed?: boolean;
  /** Whether a package script is run in other packages of the workspace too. */
  everywhere?: boolean;
  /** The makefile, where `-f` names one. */
  file?: string;
}

export type Reader = (source: string, reading: Reading, language: Language) => string;

/** How deep code may stand inside code, as in `sh -c "node -e …"`. */
const MAX_NESTING = 12;
/** How many characters may be worked through for each one of the script, which keeps the time linear. */
const MAX_WORK_PER_CHARACTER = 400;
const FREE_WORK = 20_000_000;
/** Parsing a character costs about this many times as much as copying it. */
const PARSING_WEIGHT = 50;

/** What reading one script has shown so far, and the state that its languages share. */
export class Reading {
  readonly calls: Call[] = [];
  readonly hosts = new Set<string>();
  readonly programs = new Set<string>();
  readonly variables = new Map<string, string>();
  readonly functions = new ShellFunctions(this.variables, (cause) => this.unread ??= cause);
  /** Why a part of the script went unread, if one did. */
  unread?: string;
  folder = "";
  onLoad = true;
  /** Gathers the traits of the function that is being read, which become those of whoever calls it. */
  traitsOfFunction?: Set<SignKind>;
  /** What is piped into the code that is being read. */
  input = "";

  readonly #source: string;
  readonly #readers: Record<Language, Reader>;
  readonly #lineAt: (offset: number) => number;
  readonly #signs = new Map<string, Sign>();
  /** What the script wrote to files, by their last name: a folder is often a variable. */
  readonly #files = new Map<string, string>();
  #span = { start: 0, end: 0 };
  #depth = 0;
  #workLeft: number;

  constructor(source: string, readers: Record<Language, Reader>) {
    this.#source = source;
    this.#readers = readers;
    this.#lineAt = lineFinder(source);
    this.#workLeft = FREE_WORK + MAX_WORK_PER_CHARACTER * source.length;
  }

  /** The first sign of each kind. */
  get signs(): Sign[] {
    return [...this.#signs.values()];
  }

  /** Reads code that the script runs, and gives what it prints. */
  run(code: string, language: Language): string {
    if (language !== "shell") this.runsValue(code);
    if (code.includes(CUT)) this.unread ??= `it runs a value past the limit of ${grouped(MAX_VALUE_LENGTH)} characters`;
    if (this.#depth++ > MAX_NESTING) throw new RangeError(`it nests code deeper than the limit of ${MAX_NESTING}`);
    const output = this.#readers[language](this.spend(code, PARSING_WEIGHT), this, language);
    this.#depth--;
    return output;
  }

  /** Notes where a value that is run as code came from. */
  runsValue(value: string): void {
    const first = value.trimStart()[0];
    if (first === REMOTE) this.note("remote-code");
    if (first === DECODED) this.note("decoded-code");
  }

  runsDataUrl(url: string): void {
    if (/^[^,]*;base64,/.test(url)) this.note("decoded-code");
    else this.run(url.slice(url.indexOf(",") + 1), "javascript");
  }

  runsFile(path: string, { language, needed }: Pick<Call, "language" | "needed"> = {}): void {
    if (isNamedAsMedia(path)) this.note("disguised-file");
    const written = this.contentOf(path);
    if (written === undefined) return this.call({ type: "file", name: path, language, needed });
    // A script that writes itself again would never end.
    this.#files.delete(baseName(path));
    this.run(written, language ?? "shell");
  }

  call(call: Omit<Call, "folder"> & { folder?: string }): void {
    this.calls.push({ ...call, folder: call.folder ?? this.folder });
  }

  writes(path: string, content: string, { append = false } = {}): void {
    if (isOutsideSetting(path)) this.note("writes-outside");
    if (path.startsWith("/dev/") || baseName(path) === "" || content === "") return;
    this.#files.set(baseName(path), append ? `${this.contentOf(path) ?? ""}\n${content}` : content);
  }

  contentOf(path: string): string | undefined {
    return this.#files.get(baseName(path));
  }

  /** A download that is checked against a hash is as fixed as a committed file. */
  verifiesDownloads(): void {
    this.note("checksum");
    for (const [name, content] of this.#files) if (content === REMOTE) this.#files.delete(name);
    this.#workLeft -= this.#files.size;
  }

  /** Notes a use of the network, and tells whether it may leave this machine. */
  contacts(address: string): boolean {
    const hosts = hostsIn(address);
    const local = hosts.length > 0 ? hosts.every(isLoopback) : /(?:^|\s)(?:localhost|127\.0\.0\.1)\b/.test(address);
    if (local) return false;
    for (const host of hosts) this.hosts.add(host);
    this.note("network");
    return true;
  }

  /** Says which part of the script is being read. Code inside code is cited where the outermost stands. */
  at(start: number, end: number): void {
    if (this.#depth <= 1) this.#span = { start, end };
  }

  note(kind: SignKind): void {
    const { start, end } = this.#span;
    if (!isRedFlag({ kind })) this.traitsOfFunction?.add(kind);
    const key = `${kind} ${this.onLoad}`;
    if (this.#signs.has(key)) return;
    const evidence = this.#source.slice(start, Math.min(end, start + 1000)).trim();
    this.#signs.set(key, { kind, evidence, onLoad: this.onLoad, line: this.#lineAt(start) });
  }

  /** Counts a text as worked through. */
  spend(text: string, weight = 1): string {
    if ((this.#workLeft -= text.length * weight) < 0) {
      throw new RangeError("its values expand past the limit for its size");
    }
    return text;
  }
}
