import { deepEqual, equal, throws } from "assert";
import { join } from "path";
import { PrefixedNames } from "../../../../senses/repo/git/prefixed_names.ts";
import { Refs } from "../../../../senses/repo/git/refs.ts";
import { look } from "../../../../senses/repo/history/mod.ts";
import { PROJECT_ROOT, scratch } from "../../../support/scratch.ts";
import { commitText, forged, idOf, repoAt, repositoryOf } from "./support.ts";

for (const format of ["sha1", "sha256"]) {
  Deno.test(`a ${format} reftable stack is read through all its blocks, later tables winning`, async () => {
    using folder = scratch({ empty: "" });
    folder.git("init", "-q", `--object-format=${format}`);
    const store = (text) => folder.write({ text }).git("hash-object", "-t", "commit", "-w", "text");
    const tree = folder.git("hash-object", "-t", "tree", "empty");
    const first = store(commitText(tree));
    const second = store(commitText(tree, [first]));
    const fixture = join(PROJECT_ROOT, "tests/fixtures/reftable", format);
    for (const { name } of Deno.readDirSync(fixture)) {
      folder.write({ [`.git/reftable/${name}`]: Deno.readFileSync(join(fixture, name)) });
    }
    folder.write({
      ".git/HEAD": "ref: refs/heads/.invalid\n",
      ".git/config": `[extensions]\nrefStorage = reftable\nobjectFormat = ${format}\n`,
    });
    const refs = new Refs(repositoryOf(folder));
    deepEqual(refs.resolve("HEAD"), { name: "refs/heads/main", id: second });
    equal(refs.resolve("refs/heads/topic-49").id, first);
    equal(refs.resolve("refs/heads/topic-20").id, undefined);
    equal(refs.names("refs/heads").length, 40);
    deepEqual(refs.names("refs/tags"), ["refs/tags/v1"]);
    equal(look(await repoAt(folder.root)).commits, 2);
  });
}

Deno.test("a loose ref outranks a packed one", () => {
  using folder = forged({
    ".git/HEAD": "ref: refs/heads/main\r\n",
    ".git/packed-refs": `# pack-refs with: peeled\n${idOf(1)} refs/heads/main\n${idOf(2)} refs/tags/v1\n^${idOf(1)}\n`,
  });
  equal(new Refs(repositoryOf(folder)).resolve("HEAD").id, idOf(1));
  folder.write({ ".git/refs/heads/main": `${idOf(3)}\n`, ".git/refs/heads/main.lock": "" });
  equal(new Refs(repositoryOf(folder)).resolve("HEAD").id, idOf(3));
  deepEqual(new Refs(repositoryOf(folder)).names("refs"), ["refs/heads/main", "refs/tags/v1"]);
});

Deno.test("a ref that loops, is damaged or leaves the git directory gives no id", () => {
  using folder = forged({ outside: idOf(5), ".git/refs/loop": "ref: refs/loop" });
  const head = (text) => new Refs(repositoryOf(folder.write({ ".git/HEAD": text }))).resolve("HEAD");
  throws(() => head("ref: refs/loop"), /loop/);
  throws(() => head("rubbish"), /damaged/);
  throws(() => head("ref: refs/../../outside"), /damaged/);
});

Deno.test("symbolic refs are followed to their limit", () => {
  const chain = Array.from({ length: 6 }, (_, at) => [`.git/refs/${at + 1}`, `ref: refs/${at}`]);
  using folder = forged({ ".git/refs/0": idOf(7), ...Object.fromEntries(chain) });
  const refs = new Refs(repositoryOf(folder));
  equal(refs.resolve("refs/5").id, idOf(7));
  throws(() => refs.resolve("refs/6"), /limit of 5 steps/);
});

Deno.test("names that share a start expand only within their limits", () => {
  const names = new PrefixedNames();
  equal(names.next(0, new Uint8Array(16_000).fill(97)).length, 16_000);
  for (let taken = 1; taken < 16_000; taken++) names.next(16_000, new Uint8Array());
  throws(() => names.next(1, new Uint8Array()), /256 MB/);
  throws(() => new PrefixedNames().next(0, new Uint8Array(16_001)), /16,000 bytes/);
});

Deno.test("packed-refs is read up to the limits on its size and on a name", () => {
  using folder = forged();
  const names = (text) => new Refs(repositoryOf(folder.write({ ".git/packed-refs": text }))).names("refs");
  const line = (length) => `${idOf(1)} ${"refs/".padEnd(length, "a")}\n`;
  equal(names(line(16_000)).length, 1);
  throws(() => names(line(16_001)), /packed-refs.*limit of 16,000 bytes/);
  equal(names(line(6).padEnd(64_000_000, "#")).length, 1);
  throws(() => names(line(6).padEnd(64_000_001, "#")), /packed-refs.*limit of 64 MB/);
});
