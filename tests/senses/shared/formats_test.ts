import { deepEqual, equal, throws } from "assert";
import { MAX_DEPTH } from "../../../senses/shared/formats/document.ts";
import { parseJson } from "../../../senses/shared/formats/json.ts";
import { parseToml } from "../../../senses/shared/formats/toml.ts";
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

Deno.test("nesting is read up to its limit, and refused past it", () => {
  const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
  for (const [parse, lead] of [[parseJson, ""], [parseYaml, ""], [parseToml, "a = "]]) {
    equal(typeof parse(lead + nested(MAX_DEPTH - 2)).value, "object");
    for (const depth of [MAX_DEPTH + 1, 100_000]) throws(() => parse(lead + nested(depth)), /nest/i);
  }
});
