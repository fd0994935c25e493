import { carriesForeignKey, holdsCredentials, hostsIn, isEnvFile, isNamedAsMedia } from "../places.ts";
import type { Language, Reading } from "../reading.ts";
import type { SignKind } from "../sign.ts";
import { ARGUMENT, CUT, DECODED, marksOf, REMOTE, SECRET } from "../values.ts";
import * as is from "./vocabulary.ts";

/** One call in a script. */
interface Site {
  /** Its dotted name, with aliases of modules written out. */
  callee: string;
  /** The value that a method is called on. */
  receiver: string;
  args: string[];
}

/** A call that stands for all of its kind, when a function's arguments are followed into it. */
type Sink = "fetch" | "eval" | "system" | "spawn";

/** What a function of the script does with its arguments, and what it returns. */
export interface Summary {
  passesTo: Set<Sink>;
  traits: Set<SignKind>;
  returns: string;
}

/** Stands before the path of a file whose content is the value. */
const CONTENT_OF = "file:";
/** Parts the items of a list, so that each stays one word of a command. */
export const ITEM_BREAK = "\0";

/** Hosts that serve published packages as modules, so that importing from one is a dependency like any other. */
const PACKAGE_HOST = /^https:\/\/(?:deno\.land|jsr\.io|esm\.sh|unpkg\.com|cdn\.(?:jsdelivr\.net|skypack\.dev))\//;
const BARE_SHELL =
  /^(?:\/(?:usr\/)?bin\/)?(?:(?:ba|z|da)?sh|cmd(?:\.exe)?|powershell(?:\.exe)?)(?:[\s\0]+-i\b.*|[\s\0]*)$/s;
/** Commands that only ask about the machine or the checkout, which build scripts do all the time. */
const ONLY_ASKS =
  /^[\s\0]*(?:git[\s\0]+(?:describe|rev-|log|show|status|config|ls-)|[\w-]+-config\b|uname\b|which\b)|--version/;

/** Notes what the calls of one script do. */
export class Effects {
  readonly #reading: Reading;
  readonly #language: Language;
  readonly #verifies: boolean;
  #hasSocket = false;
  #hasBareShell = false;

  constructor(source: string, reading: Reading, language: Language) {
    this.#reading = reading;
    this.#language = language;
    this.#verifies = /sha-?(?:256|384|512)|checksum/i.test(source);
  }

  /** Gives the value of a call. `within` is the summary of the function that makes it. */
  of(site: Site, within?: Summary): string {
    const { callee, receiver, args } = site;
    const [first = ""] = args;
    const passes = (sink: Sink, value: string): void => {
      if (value.includes(ARGUMENT)) within?.passesTo.add(sink);
    };

    if (is.EVALUATES.test(callee) || (callee === "exec" && this.#language === "python")) {
      const code = callee.includes("Function") ? args.at(-1) ?? "" : first;
      passes("eval", code);
      return this.#evaluate(code);
    }
    if (is.BUILDS_COMMAND.test(callee)) return [callee.endsWith("new") ? "" : receiver, ...args].join(ITEM_BREAK);
    if (is.ENDS_COMMAND.test(callee) && receiver.startsWith(ITEM_BREAK)) {
      return this.#start({ ...site, args: [receiver] });
    }
    if (is.RUNS_SHELL.test(callee) || is.STARTS_PROCESS.test(callee)) {
      passes(runsShell(site) ? "system" : "spawn", first);
      return this.#start(site);
    }
    if (
      is.USES_NETWORK.test(callee) ||
      (receiver.includes(REMOTE) && /\.(?:write|end|send\w*|post|request)$/.test(callee))
    ) {
      passes("fetch", args.join(""));
      return this.#contact(site);
    }
    if (decodes(site)) {
      this.#reading.note("decodes");
      return marksOf(first.replaceAll(ARGUMENT, "")) || DECODED;
    }
    if (is.HOME_FOLDER.test(callee)) return "~";
    // It is written to by itself and run by its `name`, so both must have one value.
    if (is.MAKES_TEMPORARY_FILE.test(callee)) return "$name";
    if (is.LISTS_ENVIRONMENT.test(callee)) return SECRET;
    if (is.READS_VARIABLE.test(callee)) return `$${first}`;
    if (is.JOINS_PATH.test(callee)) return args.join("/");
    return this.#useFile(site) ?? this.#convert(site);
  }

  #evaluate(code: string): string {
    const reading = this.#reading;
    if (code.startsWith(CONTENT_OF)) reading.runsFile(code.slice(CONTENT_OF.length), { language: this.#language });
    else if (code.includes(REMOTE)) reading.note("remote-code");
    else if (code.includes(DECODED)) reading.note("decoded-code");
    else if (code.includes("(") || code.includes(CUT)) reading.run(code, this.#language);
    return "";
  }

  #start({ callee, args }: Site): string {
    const reading = this.#reading;
    const [first = "", second = ""] = args;
    const usesShell = runsShell({ callee, args });
    const isBareShell = BARE_SHELL.test(first) && (!second.startsWith(ITEM_BREAK) || /^\0(?:-i)?$/.test(second));
    this.#hasBareShell ||= isBareShell;
    if (isBareShell && this.#hasSocket) reading.note("reverse-shell");
    const list = is.TAKES_WORDS.test(callee) ? args : second.startsWith(ITEM_BREAK) ? [first, second] : [first];
    const words = list.flatMap((arg) => arg.split(ITEM_BREAK)).filter(Boolean);
    if (callee.endsWith("fork")) words.unshift("node");
    const command = usesShell || (words.length === 1 && first.includes(" "))
      ? words.join(" ")
      : words.map(quoted).join(" ");
    if (!ONLY_ASKS.test(words.join(" "))) {
      const readsAnswer = callee.endsWith("check_output") || args.includes("capture_output=True");
      reading.note("process");
      if (usesShell || !readsAnswer) reading.note("launch");
      if (usesShell) reading.note("shell");
    }
    const { folder } = reading;
    const output = reading.run(command, "shell");
    reading.folder = folder;
    return marksOf(output);
  }

  #contact({ callee, args }: Site): string {
    const reading = this.#reading;
    const [address = "", file] = args;
    const sent = args.join(" ");
    if (is.OPENS_SOCKET.test(callee)) {
      this.#hasSocket = true;
      if (this.#hasBareShell) reading.note("reverse-shell");
    }
    if (is.USES_NETWORK.test(callee) && !reading.contacts(address)) return "";
    if (this.#verifies) reading.note("checksum");
    if (sent.includes(SECRET) || hostsIn(address).some((host) => carriesForeignKey(sent, host))) {
      reading.note("sends-secrets");
    }
    if (callee.endsWith("urlretrieve") && file) this.#write(file, REMOTE);
    return REMOTE;
  }

  #useFile({ callee, receiver, args }: Site): string | undefined {
    const [first = "", second = ""] = args;
    if (is.WRITES_FILE.test(callee)) this.#write(first, second);
    else if (callee.endsWith("copyfileobj")) this.#write(second, first);
    else if (is.COPIES_FILE.test(callee)) this.#write(second, this.#reading.contentOf(first) ?? "");
    else if (callee.endsWith(".pipe")) this.#write(first, receiver);
    else if (/\.write(?:_text|_bytes|lines)?$/.test(callee)) this.#write(receiver, first);
    else if (/\.read_(?:text|bytes)$/.test(callee)) return this.#contentOf(receiver);
    else if (!is.OPENS_FILE.test(callee)) return undefined;
    else if (/^https?:/.test(first)) return this.#reading.contacts(first) ? REMOTE : "";
    else if (callee.endsWith("WriteStream") || /^(?:mode=)?[wax]/.test(second) || /^[wax][bt+]*$/.test(first)) {
      const path = /^[wax][bt+]*$/.test(first) ? receiver : first;
      this.#write(path, "");
      return path;
    } else return this.#contentOf(first || receiver);
    return "";
  }

  #contentOf(path: string): string {
    if (holdsCredentials(path) || isEnvFile(path)) return SECRET;
    return this.#reading.spend(this.#reading.contentOf(path) ?? CONTENT_OF + path);
  }

  #write(path: string, content: string): void {
    const isChecked = this.#verifies && content.includes(REMOTE);
    this.#reading.writes(path, isChecked ? "" : /^\S*$/.test(content) ? marksOf(content) : content);
  }

  #convert({ callee, receiver, args }: Site): string {
    if (callee.endsWith(".join") && receiver.startsWith(ITEM_BREAK)) {
      return receiver.slice(1).replaceAll(ITEM_BREAK, (args[0] ?? "").slice(0, 4));
    }
    if (is.KEEPS_CONTENT.test(callee)) {
      const keepsReceiver = /\.(?:toString|encode|decode|replace|slice|read)$/.test(callee) && receiver[0] !== "$";
      return keepsReceiver ? receiver : (receiver.startsWith("$") ? marksOf(receiver) : receiver) + args.join("");
    }
    return marksOf(receiver).replace(SECRET, "");
  }

  /** Notes a module that the script loads. */
  loads(name: string): void {
    const reading = this.#reading;
    const language = this.#language;
    if (name.startsWith("data:")) reading.runsDataUrl(name);
    else if (/^https?:/.test(name) && !PACKAGE_HOST.test(name)) reading.runsValue(reading.contacts(name) ? REMOTE : "");
    else if (name.startsWith(DECODED)) reading.note("obfuscated");
    else if (reading.contentOf(name) !== undefined && /[./$]/.test(name) && !name.endsWith(".json")) {
      reading.runsFile(name, { language });
    } else if (language === "python") {
      reading.call({ type: "import", name: name.replace(/^\.+/, "").replaceAll(".", "/"), language });
    } else if (/^\.|^\$.*\//.test(name) && (isNamedAsMedia(name) || !/\.(?:json|node|css|wasm)$/.test(name))) {
      reading.call({ type: "import", name, language });
    }
  }
}

function runsShell({ callee, args }: Pick<Site, "callee" | "args">): boolean {
  return is.RUNS_SHELL.test(callee) || args.some((arg) => arg.startsWith("shell=True"));
}

function quoted(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

function decodes({ callee, args }: Site): boolean {
  if (/(?:^|\.)Buffer(?:\.from)?$/.test(callee)) return /^(?:base64|hex)/.test(args[1] ?? "");
  // One code makes a letter; a list of them spells out something that was not meant to be read.
  if (callee.includes("fromCharCode")) return /(?:\b\d\w*[,\0]){5}/.test(args.join().slice(0, 200));
  return is.DECODES.test(callee);
}
