import { quote } from "../../../../contract/untrusted/mod.ts";
import { type Check, type Concern, type Runner, when } from "../check.ts";
import { outsideHost, plainHttp } from "../concerns.ts";
import { UNASKED } from "../gates.ts";

/** One package of a lockfile. */
interface Locked {
  name: string;
  url?: string;
  hashed: boolean;
  hasScript: boolean;
  line: number;
}

/** The line that opens a package's entry, in npm's, Yarn's and pnpm's lockfiles. */
const ENTRY =
  /^\s*["']?\/?(?:\S*node_modules\/)?((?:@[\w.~-]+\/)?[\w.~-]+)(?:@(?:npm:((?:@[\w.~-]+\/)?[\w.~-]+)@)?.*)?["']?:(?: \{)?$/;
const OWN_NAME = /^\s*"(?:name": "|version": "npm:)((?:@[\w.~-]+\/)?[\w.~-]+)/;
const ADDRESS = /(?:"resolved": "|^ {2}resolved "?|tarball: ["']?|^ {4}"[^"]+": \["[^"]+", ?")(https?:\/\/[^\s"',}]+)/;
const FIELD_NAME = /^(?:dependencies|requires|engines|bin|funding|resolution|\w+Dependencies(?:Meta)?)$/;
/** A registry keeps a package at `name/-/name-version.tgz`. */
const TARBALL = /\/((?:@[^/]+\/)?[^/]+)\/-\/(?:@[^/]+\/)?[^/]+\.tgz/;

/** What a JavaScript lockfile says of install scripts and of where packages come from. */
export const lockfileSources: Check = {
  files: /package-lock\.json|npm-shrinkwrap\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lock/,
  unparsed: true,
  passive: true,
  kind: "package-source",
  trigger: "install",
  gate: UNASKED,
  find(file): Runner[] {
    if (!/"resolved"|resolved |tarball: |requiresBuild|hasInstallScript|", ?"http/.test(file.text)) return [];
    // A lockfile is read a line at a time, which is many times cheaper than parsing it. npm accepts any layout.
    const isNpm = file.name.endsWith(".json");
    const packages = packagesOf(
      isNpm && !isLaidOutByNpm(file.text) ? JSON.stringify(JSON.parse(file.text), null, 2) : file.text,
    );
    const secureHosts = new Set(packages.flatMap(({ url }) => url?.startsWith("https:") ? url.split("/")[2] : []));
    const lastLine = file.text.split("\n").length;
    const sources = packages.flatMap((locked): Runner[] => {
      const concerns = locked.url ? [overHttp(locked, secureHosts), otherPackage(locked)] : [];
      if (!concerns.some(Boolean)) return [];
      const line = Math.min(locked.line, lastLine);
      return [{
        name: `locked package ${quote(locked.name)}`,
        verb: "is fetched from",
        runs: locked.url!,
        line,
        concerns,
      }];
    });
    const scripted = packages.filter(({ hasScript }) => hasScript);
    if (scripted.length === 0) return sources;
    return [...sources, {
      kind: "dependency-scripts",
      name: "lockfile",
      verb: "brings the install scripts of",
      runs: [...new Set(scripted.map(({ name }) => name))].join(", "),
      line: Math.min(scripted[0].line, lastLine),
      gate: {
        asksFirst: false,
        how: "npm up to 11 runs them unasked. npm 12, pnpm 10, Yarn 4.14 and Bun run only listed ones.",
      },
    }];
  },
};

function isLaidOutByNpm(json: string): boolean {
  return !/\\[u/]|[{,] *"resolved"|"resolved"(?!: ")/.test(json);
}

function packagesOf(text: string): Locked[] {
  const packages: Locked[] = [];
  for (const [index, line] of text.split("\n").entries()) {
    const entry = /[:{]$/.test(line) && line.length < 2000 ? ENTRY.exec(line) : null;
    const name = entry ? entry[2] ?? entry[1] : /^ {4}"[^"]+": \["(@?[^@"]+)@/.exec(line)?.[1];
    const opens = name !== undefined && (!FIELD_NAME.test(name) || line.includes("node_modules/"));
    if (opens) packages.push({ name, hashed: false, hasScript: false, line: index + 1 });
    const current = packages.at(-1);
    if (!current) continue;
    current.name = OWN_NAME.exec(line)?.[1] ?? current.name;
    current.hashed ||= /integrity|"sha\d+-|\.tgz#[\da-f]{40}/.test(line);
    current.hasScript ||= /"hasInstallScript": true|requiresBuild: true/.test(line) && current.name !== "packages";
    const url = line.includes("http") ? ADDRESS.exec(line)?.[1] : undefined;
    if (url) Object.assign(current, { url, line: index + 1 });
  }
  return packages;
}

/** Old versions of npm wrote `http:` for some packages of an HTTPS registry. Their hashes still bind them. */
function overHttp({ url = "", hashed }: Locked, secureHosts: Set<string>): Concern | undefined {
  const concern = plainHttp(url);
  if (!concern || !hashed || !secureHosts.has(outsideHost(url)!)) return concern;
  return { level: "low", reason: "uses plain HTTP, though its hash is checked" };
}

function otherPackage({ name, url = "" }: Locked): Concern | undefined {
  const served = TARBALL.exec(url.replace(/%2f/gi, "/").replaceAll("%40", "@"))?.[1];
  return when(
    served && served.toLowerCase() !== name.toLowerCase(),
    "high",
    `is the tarball of ${quote(served ?? "")}`,
  );
}
