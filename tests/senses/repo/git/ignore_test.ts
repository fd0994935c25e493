import { deepEqual, equal, ok, throws } from "assert";
import * as fc from "fast-check";
import { IgnoreRules } from "../../../../senses/repo/git/ignore.ts";
import { scratch } from "../../../support/scratch.ts";
import { repoAt } from "./support.ts";

Deno.test("random rules ignore just what git ignores", async () => {
  const pieces = [
    "a",
    "b",
    "ab",
    ".c",
    "*",
    "*",
    "?",
    "/",
    "/",
    "/**/",
    "[a-b]",
    "[!a]",
    "[[:alpha:]]",
    "[]a]",
    "[",
    "é",
  ];
  const rule = fc.tuple(
    fc.constantFrom("", "", "!", "/", "**/", "!/", "#", "\\#"),
    fc.array(fc.constantFrom(...pieces, "\\ ", "\\*"), { minLength: 1, maxLength: 3 }),
    fc.constantFrom("", "", "", "/", "/**", "  ", "\r"),
  ).map(([start, middle, end]) => start + middle.join("") + end);
  const rules = fc.array(rule, { minLength: 2, maxLength: 6 }).map((lines) => lines.join("\n") + "\n");
  const paths = ["ab", "b.c", "#a", "é", "a/a", "a/ab.c", "a/b/a", "a/b/b/b", "b/a b", "b/a/é.c", "b/b"];
  using folder = scratch();
  const cases = await fc.sample(fc.tuple(rules, rules), { seed: 7, numRuns: 200 });
  cases.forEach(([outer, inner], number) => {
    folder.write({ [`${number}/.gitignore`]: outer, [`${number}/a/.gitignore`]: inner });
    folder.write(Object.fromEntries(paths.map((path) => [`${number}/${path}`, ""])));
  });
  folder.git("init", "-q");
  const kept = new Set(folder.git("ls-files", "-z", "--others", "--exclude-standard").match(/[^\0]+/g));
  const { entries } = (await repoAt(folder.root)).tree;
  deepEqual(entries.filter(({ path, status }) => kept.has(path) === (status === "ignored")), []);
  ok(entries.length - kept.size > 200);
});

Deno.test("rules that make a regular expression backtrack without end are answered", () => {
  const rules = new IgnoreRules(`${"**/a/".repeat(40)}b\n${"*a".repeat(40)}*[b]`, false);
  equal(rules.verdict([...Array(200).fill("a"), "a".repeat(200)], false), undefined);
  equal(rules.verdict([...Array(200).fill("a"), "b"], false), true);
});

Deno.test("letter case counts unless git is told otherwise", () => {
  equal(new IgnoreRules("*.LOG", false).verdict(["a.log"], false), undefined);
  equal(new IgnoreRules("*.LOG", true).verdict(["a.Log"], false), true);
});

Deno.test("an ignore file is read up to its limits, and plain rules count toward its size alone", () => {
  equal(new IgnoreRules("*.a\n".repeat(5000), false).verdict(["b.a"], false), true);
  throws(() => new IgnoreRules("*.a\n".repeat(5001), false), /5,000 rules/);
  equal(new IgnoreRules("*".repeat(4096), false).verdict(["b"], false), true);
  throws(() => new IgnoreRules("*".repeat(4097), false), /line 1 is over the limit/);
  const plain = Array.from({ length: 50_000 }, (_, number) => `/out/${number}`).join("\n");
  equal(new IgnoreRules(plain, false).verdict(["out", "49999"], false), true);
  const sized = (bytes) => `${"#".repeat(bytes - 2)}\nb`;
  equal(new IgnoreRules(sized(10_000_000), false).verdict(["b"], false), true);
  throws(() => new IgnoreRules(sized(10_000_001), false), /over the limit of 10 MB/);
});
