import { deepEqual, equal, throws } from "assert";
import { parseJson } from "../../../senses/shared/formats/json.ts";
import { parseToml } from "../../../senses/shared/formats/toml.ts";
import { parseXml } from "../../../senses/shared/formats/xml.ts";
import { parseYaml, parseYamlAll } from "../../../senses/shared/formats/yaml.ts";

Deno.test("JSON may have comments and trailing commas, but may not break off", () => {
  const { value, line } = parseJson('{ // [[\n"a": [1,\n{"b": 2,},]}');
  deepEqual([value, line("a", 1, "b"), line("a", "missing")], [{ a: [1, { b: 2 }] }, 3, 2]);
  deepEqual(parseJson('["// a,]", /* b */ "\\"",/**/]').value, ["// a,]", '"']);
  throws(() => parseJson('{"a":\n[1'), /not JSON .* line 2/);
});

Deno.test("YAML merges, local tags and further documents are read, and cited where they are written", () => {
  const [first, second] = parseYamlAll("a: &x\n  b: !reset 1\n  c: [1,\n    2]\nd:\n  <<: *x\n---\n- k: 1\n- k: 2\n");
  deepEqual([first.value.d, first.line("d", "c", 1), second.line(1, "k")], [{ b: 1, c: [1, 2] }, 4, 9]);
  equal(parseYaml("# nothing\n").value, undefined);
});

Deno.test("a YAML list or string may go on at its key's own indentation, as the tools that read them allow", () => {
  const { value, line } = parseYaml('a:\n  os: [\n  "x",\n  ]\n  say: "one\n  two"\n  run: |\n    }\n');
  deepEqual([value.a, line("a", "run")], [{ os: ["x"], say: "one two", run: "}\n" }, 7]);
});

Deno.test("YAML aliases may not blow up or hold themselves", () => {
  const bomb = (levels) =>
    ["a0: &a0 x", ...Array.from({ length: levels }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(10).fill(`*a${n}`)}]`)]
      .join("\n");
  equal(parseYaml(bomb(5)).value.a5.length, 10);
  throws(() => parseYaml(bomb(6)), /aliases expand past the limit/);
  throws(() => parseYaml("&a [*a]"), /alias/);
});

Deno.test("TOML keys are cited past look-alikes in strings, and in the right table of a list", () => {
  const { line } = parseToml('x = """\n[[p]]\n"""\n[[p]]\nname = "a"\n[[p]]\nname = "b"\n[p."d.e"]\nq.r = 1\n');
  deepEqual([line("p", 0, "name"), line("p", 1, "name"), line("p", 1, "d.e", "q", "r")], [5, 7, 9]);
});

Deno.test("200 levels are read and 201 refused, however they are written", () => {
  const lists = (depth) => `${"[".repeat(depth)}1${"]".repeat(depth)}`;
  const linesOf = (length, line) => Array.from({ length }, (_, n) => `${line(n)}\n`).join("");
  const ways = [
    [parseJson, lists],
    [parseYaml, lists],
    [parseYaml, (depth) => linesOf(depth, (n) => `${" ".repeat(n)}a:`)],
    [parseYaml, (depth) => linesOf(depth, (n) => `a${n}: &a${n} ${n === 0 ? "x" : `[*a${n - 1}]`}`)],
    [parseToml, (depth) => `a = ${lists(depth - 1)}`],
    [parseToml, (depth) => `a${".a".repeat(depth - 1)} = 1`],
    [parseXml, (depth) => "<a>".repeat(depth) + "</a>".repeat(depth)],
  ];
  for (const [parse, nested] of ways) {
    equal(typeof parse(nested(200)), "object");
    for (const depth of [201, 1000]) throws(() => parse(nested(depth)), /nests deeper than the limit of 200 levels/);
  }
});

Deno.test("YAML aliases may add 1,000,000 values and no more, and merges count among them", () => {
  const aliased = (more) => `a: &a [${Array(999).fill(1)}]\nb: &b 1\nc: [${Array(1000).fill("*a")}${more}]`;
  equal(parseYaml(aliased("")).value.c.length, 1000);
  throws(() => parseYaml(aliased(",*b")), /limit of 1,000,000 values/);
  const keys = Array.from({ length: 100 }, (_, n) => `k${n}: 1`);
  equal(parseYaml(`- &a {${keys}}\n${"- <<: *a\n".repeat(200)}`).value[200].k99, 1);
});
