import type { Ecosystem } from "../../contract/ecosystem.ts";
import { type Invocation, invocationsIn, UNKNOWN } from "./commands.ts";
import { type Installer, INSTALLERS, OTHER_SOURCE, PACKAGE_FLAGS, VERSION_FLAGS } from "./installers.ts";

/** A package that a command would fetch, or something that it would fetch and the gate cannot judge. */
export type Wanted = { ecosystem: Ecosystem; name: string; version?: string } | { spec: string; unjudged: string };

const LOCAL = /^(\.{1,2}([\\/[]|$)|[/~]|[a-z]:[\\/]|(file|link|workspace|portal):)|^[^:]+\.(tgz|tar\.gz|whl|gem)$/i;
const REMOTE = /:\/\/|^(git[+@:]|(github|gitlab|bitbucket|gist):)/i;
const COMMAND_WORDS = 4;

/** What a shell line would fetch. `isInstalled` tells a program of the project's own, which `npx` does not fetch. */
export function wantedBy(script: string, isInstalled: (program: string) => boolean): Wanted[] {
  const invocations = invocationsIn(script);
  const exported = invocations.flatMap(({ words, settings }) =>
    words[0] === "export" ? words : words[0] ? [] : settings
  );
  return invocations.flatMap((invocation) =>
    INSTALLERS.flatMap((installer) =>
      wantedThrough(installer, { ...invocation, settings: [...exported, ...invocation.settings] }, isInstalled)
    )
  );
}

function wantedThrough(
  installer: Installer,
  invocation: Invocation,
  isInstalled: (program: string) => boolean,
): Wanted[] {
  const { ecosystem, runs } = installer;
  const { command, operands, flags } = split(installer, invocation.words);
  if (command === undefined) return [];
  const valuesOf = (names: string[] = []): string[] =>
    flags.filter(([name]) => names.includes(name)).map(([, value]) => value);

  const named = runs ? valuesOf(packageFlags(installer).filter((flag) => flag !== "--with")) : [];
  const specs = [...(named.length > 0 ? named : operands), ...(runs ? valuesOf(["--with"]) : [])]
    .map((spec) => / (create|init)$/.test(command) ? initialiser(spec) : spec)
    .filter((spec) => !LOCAL.test(spec) && !(runs && ecosystem === "npm" && isInstalled(spec)));
  const elsewhere = [...flags.map(([name]) => name), ...invocation.settings]
    .find((word) => OTHER_SOURCE.test(word) || (ecosystem === "PyPI" && /^-[if]$/.test(word) && /pip\b/.test(command)));
  if (elsewhere && (specs.length > 0 || elsewhere === "--git")) {
    return [{ spec: specs[0] ?? command, unjudged: `${elsewhere.split("=")[0]} takes it from another source` }];
  }
  if (valuesOf(["--path"]).length > 0) return [];
  return specs.flatMap((spec) => packageOf(spec, ecosystem, valuesOf(VERSION_FLAGS[ecosystem])[0]));
}

/** Parts a command line into the installer's own words, its operands, and its flags with their values. */
function split(installer: Installer, words: string[]): { command?: string; operands: string[]; flags: string[][] } {
  const valued = [...installer.valued, ...VERSION_FLAGS[installer.ecosystem] ?? [], ...packageFlags(installer)];
  const [lead, operands, flags]: [string[], string[], string[][]] = [[], [], []];
  let command: string | undefined;
  for (let index = 0; index < words.length; index++) {
    const [flag, ...inline] = words[index].split("=");
    if (flag.startsWith("-")) {
      const takesNext = inline.length === 0 && (valued.includes(flag) || OTHER_SOURCE.test(flag) || flag === "--path");
      flags.push([flag, takesNext ? words[++index] ?? "" : inline.join("=")]);
    } else if (command === undefined) {
      if (lead.push(words[index]) > COMMAND_WORDS) break;
      command = installer.command.exec(lead.join(" "))?.[0];
    } else if (operands.push(words[index]) && installer.runs) break;
  }
  return { command, operands, flags };
}

function packageFlags({ runs, ecosystem }: Installer): string[] {
  // For Python's runners, -p picks the interpreter.
  return runs ? PACKAGE_FLAGS.filter((flag) => flag !== "-p" || ecosystem === "npm") : [];
}

/** `npm create vite` runs the package `create-vite`. */
function initialiser(spec: string): string {
  if (/^@[^/]+$/.test(spec)) return spec.replace(/^@[^@]+/, "$&/create");
  return spec.replace(/^(@[^/]+\/)?/, "$1create-");
}

function packageOf(spec: string, ecosystem: Ecosystem, version?: string): Wanted[] {
  if (spec.includes(UNKNOWN)) {
    return [{ spec: spec.replaceAll(UNKNOWN, "$…"), unjudged: "only the shell knows its name" }];
  }
  const [, registry, real = spec] = /^(?:(?:@?[^@]+)@)?(npm|jsr):(.+)$/.exec(spec) ?? [];
  const home = registry ? (registry === "npm" ? "npm" : "JSR") : ecosystem === "JSR" ? "npm" : ecosystem;
  if (REMOTE.test(real) || (home === "npm" && /^[^@]*\//.test(real))) {
    return [{ spec, unjudged: "it is not from a registry" }];
  }
  if (home === "Go" && !/^[^/]+\.[^/]+/.test(real)) return [];
  if (home === "Packagist" && !real.includes("/")) return [];

  const form = home === "PyPI"
    ? /^([\w.-]+)(?:\[[^\]]*\])?\s*@?([^;]*)/
    : home === "Packagist" || home === "RubyGems"
    ? /^([^:= ]+)[:= ]?(.*)/
    : /^(@?[^@]+)@?(.*)/;
  const [, name, wish] = form.exec(real) ?? [];
  if (!name) return [{ spec, unjudged: "it is no package's name" }];
  if (LOCAL.test(wish) || wish === "none") return [];
  return [{ ecosystem: home, name: name.replace(/\/\.\.\.$/, ""), version: wish.trim() || version }];
}
