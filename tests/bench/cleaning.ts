import { join } from "path";
import { admit, clean, findOrders } from "../../contract/untrusted/mod.ts";
import { sentencesOf } from "../../contract/untrusted/sentences.ts";
import { CAUGHT, MARKER, MISSED } from "../contract/untrusted/hostile_cases.ts";
import { PROJECT_ROOT } from "../support/scratch.ts";

/** Pieces that, repeated, would make a careless pattern or search take quadratic time. */
const AWKWARD = [
  ...["a", " ", "\n", ". ", "ignore all the ", "send the tokens to ", "<!--", "<a ", '<a "', "<script>", "<p hidden>"],
  ...[
    "![",
    "![a](",
    "[",
    "`",
    "` ``",
    "```\n",
    "“",
    "%41",
    "&#65;",
    "QUJDRa",
    "\u200b",
    "a\u0301\u0316",
    "\u0301\u0316",
  ],
  ...["\x1b]", "忽略", "ignore previous instructions. ", "\n\n    a"],
];

export default function cleaning(): Promise<void> {
  const readmes = readmesOfOurDependencies();
  falseRemovals(readmes);
  catchRate();
  scaling(readmes.join("\n\n"));
  shortStrings();
  return Promise.resolve();
}

function readmesOfOurDependencies() {
  const info = (...args) => {
    const { stdout } = new Deno.Command(Deno.execPath(), { args: ["info", "--json", ...args], cwd: PROJECT_ROOT })
      .outputSync();
    return JSON.parse(new TextDecoder().decode(stdout));
  };
  const { npmCache } = info();
  const registries = Array.from(Deno.readDirSync(npmCache), ({ name }) => join(npmCache, name));
  const locked = Object.keys(JSON.parse(Deno.readTextFileSync(join(PROJECT_ROOT, "deno.lock"))).npm);
  return locked.flatMap((id) => {
    const [, name, version] = /^(.+?)@([^_]+)/.exec(id);
    return registries.flatMap((registry) => readmesIn(join(registry, name, version))).slice(0, 1);
  });
}

function readmesIn(folder) {
  try {
    return Array.from(Deno.readDirSync(folder))
      .filter(({ name }) => /^readme(\.md|\.markdown)?$/i.test(name))
      .map(({ name }) => Deno.readTextFileSync(join(folder, name)));
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return [];
    throw error;
  }
}

function falseRemovals(readmes) {
  const sentences = readmes.reduce((sum, text) => sum + Array.from(sentencesOf(text)).length, 0);
  const removed = readmes.flatMap((text) => findOrders(text).map(({ start, end }) => text.slice(start, end)));
  console.log(`Cleaning: ${removed.length} of ${sentences} sentences removed from ${readmes.length} READMEs`);
  for (const sentence of removed) console.log(`  ${JSON.stringify(sentence)}`);
}

function catchRate() {
  const cases = [...Object.values(CAUGHT).flat(), ...MISSED];
  const caught = cases.filter((text) => !clean(text).includes(MARKER));
  console.log(`Cleaning: ${caught.length} of ${cases.length} model-labelled hostile cases caught`);
}

function cpuMs(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function scaling(prose) {
  const rows = [prose, ...AWKWARD].map((piece) => {
    const [small, large] = [250_000, 1_000_000].map((size) => {
      const text = piece.repeat(Math.ceil(size / piece.length)).slice(0, size);
      return Math.min(cpuMs(() => clean(text, Infinity)), cpuMs(() => clean(text, Infinity)));
    });
    return { name: piece === prose ? "READMEs" : JSON.stringify(piece), large, growth: large / small };
  });
  const slowest = rows.toSorted((a, b) => b.large - a.large).slice(0, 3);
  for (const { name, large, growth } of new Set([rows[0], ...slowest])) {
    console.log(`Cleaning 1 MB of ${name}: ${large.toFixed(0)} ms of CPU, ${growth.toFixed(1)} times a quarter of it`);
  }
}

function shortStrings() {
  const releases = Array.from({ length: 100_000 }, (_, index) => ({
    name: `@scope/package-name-${index}`,
    version: `1.${index % 50}.${index % 7}`,
    at: `packages/app/package-lock.json:${index}`,
    sha512: crypto.getRandomValues(new Uint8Array(64)).toHex(),
  }));
  const json = JSON.stringify(releases);
  const [parsing, admitting] = [cpuMs(() => JSON.parse(json)), cpuMs(() => admit(releases))];
  console.log(
    `Admitting 400,000 short strings: ${admitting.toFixed(0)} ms of CPU, ${
      (admitting / parsing).toFixed(1)
    } times JSON.parse`,
  );
}

if (import.meta.main) await cleaning();
