import assert, { deepEqual, equal, match } from "assert";
import { estimateTokenCount } from "tokenx";
import { isOnDocHost, pageOf } from "../../../agent/research/doc_hosts.ts";
import { packagesNamedIn } from "../../../agent/research/guess.ts";
import { voyagerRetrieve } from "../../../agent/research/mod.ts";
import { renderBrief } from "../../../agent/research/rendered.ts";
import { outage, servicesAt, tavily } from "../../support/research.ts";
import { PROJECT_ROOT } from "../../support/scratch.ts";
import { loopback } from "../../support/server.ts";

/** Runs `code` with the library in a process of its own, and gives the value that it returns. */
async function withLibrary(code, env) {
  const source = `import * as voyager from "./agent/research/mod.ts";
    console.log(JSON.stringify(await (async () => { ${code} })()));`;
  const { stdout } = await new Deno.Command(Deno.execPath(), {
    args: ["eval", source],
    cwd: PROJECT_ROOT,
    env,
    stderr: "inherit",
  }).output();
  return JSON.parse(new TextDecoder().decode(stdout));
}

Deno.test("the rendered brief keeps to its budget, closes every frame, and counts what it leaves out", () => {
  const evidence = [{ provenance: { source: "Exa", tier: "C", fetchedAt: "2024-05-01T10:00:00Z" } }];
  const claim = { evidence, confidence: 0.45, strength: "weak" };
  const notes = Array(12).fill("A provider had something to say about this query.");
  for (const text of ["Some plain words. ", "很多中文字。", "9f86d081884c7d65 "]) {
    const entries = Array(30).fill({ claim, warnings: [], lines: text.repeat(100) });
    for (const budget of [200, 333, 1500, 6000]) {
      const rendered = renderBrief("30 claims.", notes, entries, budget);
      const tokens = estimateTokenCount(rendered);
      assert(tokens <= budget && tokens > budget / 3, `${tokens} of ${budget}`);
      const shown = rendered.split("<untrusted-evidence>").length - 1;
      equal(rendered.split("</untrusted-evidence>").length - 1, shown);
      match(rendered, new RegExp(`Left out to keep to .*: ${30 - shown} claims`));
    }
  }
});

Deno.test("a bare query names its packages", async () => {
  const named = async (query) =>
    (await packagesNamedIn(query)).map((one) => Object.values(one).filter(Boolean).join(" "));
  deepEqual(await named("how do I validate a request with zod?"), ["zod"]);
  deepEqual(await named("is `left-pad` or @scope/pad@2 better, or pypi:padding."), [
    "left-pad",
    "@scope/pad 2",
    "padding PyPI",
  ]);
  deepEqual(await named("parse yaml with js-yaml"), ["js-yaml"]);
  deepEqual(await named("parse yaml in python"), []);
  deepEqual(await named("a good http client"), []);
});

Deno.test("only the listed hosts are official, and each release's page is on one", () => {
  const lookAlikes = [
    "https://docs.rs@a.example/",
    "https://a@docs.rs/",
    "https://docs.rs:8443/",
    "https://xdocs.rs/",
    "docs.rs",
  ];
  deepEqual(lookAlikes.filter(isOnDocHost), []);
  equal(pageOf({ ecosystem: "crates.io", name: "a-b", version: "1.0.0" }), "https://docs.rs/a-b/1.0.0/a_b/");
  for (const ecosystem of ["Go", "RubyGems", "JSR"]) {
    assert(isOnDocHost(pageOf({ ecosystem, name: "a", version: "1" })));
  }
});

Deno.test("a request that makes no sense is a whole result with an error", async () => {
  const errorOf = async (query, options) => (await voyagerRetrieve(query, { offline: true, ...options })).error;
  match(await errorOf(" "), /query is empty/);
  match(await errorOf("q", { budget: 5 }), /at least 200 tokens/);
  match(await errorOf("q", { packages: Array(21).fill("zod") }), /at most 20 packages/);
});

Deno.test("the key resolver outranks the environment, which serves when it throws", async () => {
  await using down = outage();
  await using TAVILY = tavily([{ url: "https://a.example/", title: "A", text: "B" }], "from-vault");
  const [ok, status] = await withLibrary(
    `voyager.setKeyResolver(async (provider) => {
       if (provider === "github") throw new Error("locked");
       return provider === "tavily" ? "from-vault" : null;
     });
     return [(await voyager.voyagerRetrieve("q", { search: "q" })).ok, await voyager.keyStatus()];`,
    { ...servicesAt(down, { TAVILY }), TAVILY_API_KEY: "stale", GITHUB_TOKEN: "set" },
  );
  equal(ok, true);
  deepEqual(status.map(({ from }) => from), ["GITHUB_TOKEN", "the key resolver", undefined, undefined]);
  equal(down.requests.length, 0);
});

Deno.test("pingServices says which services answer, and sends no key", async () => {
  await using up = loopback(() => new Response(null, { status: 404 }));
  await using OSV = outage();
  const env = { ...servicesAt(up, { OSV }), GITHUB_TOKEN: "set", VOYAGER_EXA_URL: "http://exa.invalid" };
  const silent = (await withLibrary("return voyager.pingServices();", env)).filter(({ answers }) => !answers);
  deepEqual(silent.map(({ service }) => service), ["OSV", "Exa"]);
  match(silent[0].advice, /VOYAGER_OSV_URL/);
  assert(up.requests.length > 5 && up.requests.every(({ headers }) => !headers.has("authorization")));
});
