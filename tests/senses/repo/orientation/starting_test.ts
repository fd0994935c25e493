import { deepEqual, equal, match } from "assert";
import { lines, orient } from "./orient.ts";

const GUARD = lines('if __name__ == "__main__":', "  main()");
const CARGO = { "Cargo.toml": lines("[package]", 'name = "a"') };
const JAVA_MAIN = "class A { public static void main(String[] a) {} }";
const needs = (...names) => ({ "requirements.txt": lines(...names) });

/** The first entry point, the command that runs it, and the files. */
const STARTS = [
  ["calc.py", undefined, { "calc.py": GUARD }],
  ["bot.py", "python bot.py", { ...needs("rich"), "bot.py": GUARD }],
  ["a.py", undefined, { "pyproject.toml": lines("[project]", 'name = "a"'), "a.py": "", "release.py": GUARD }],
  ["app.py", "flask --app app.py run", { ...needs("flask"), "app.py": "app = Flask(__name__)" }],
  ["blog.py", "flask run", { ...needs("flask"), ".flaskenv": "FLASK_APP=blog.py", "blog.py": "" }],
  ["app/main.py", "uvicorn app.main:api", { ...needs("fastapi", "uvicorn"), "app/main.py": "api = FastAPI()" }],
  ["main.py", "python main.py", { ...needs("fastapi"), "main.py": lines("api = FastAPI()", GUARD) }],
  ["app.py", "streamlit run app.py", { ...needs("streamlit"), "app.py": "import streamlit as st" }],
  ["shop/manage.py", "python shop/manage.py runserver", { ...needs("Django"), "shop/manage.py": GUARD }],
  ["src/bin/a/main.rs", "cargo run", { ...CARGO, "src/lib.rs": "", "src/bin/a/main.rs": "fn main() {}" }],
  ["src/main.rs", "cargo run --bin=a", { ...CARGO, "src/main.rs": "", "src/bin/b.rs": "fn main() {}" }],
  ["server.js", "node server.js", { "package.json": {}, "server.js": "" }],
  ["app/layout.tsx", undefined, { "package.json": {}, "app/layout.tsx": "" }],
  ["app.rb", "bundle exec ruby app.rb", { "Gemfile": 'gem "sinatra"', "app.rb": "" }],
  ["src/main/java/org/soup/Soup.java", undefined, {
    "pom.xml": "<project><artifactId>soup</artifactId></project>",
    "src/main/java/org/soup/Soup.java": "",
    "src/main/java/org/soup/examples/A.java": JAVA_MAIN,
  }],
];

Deno.test("a small project's entry point is found, with the command that starts it", async () => {
  for (const [entry, run, files] of STARTS) {
    const { structure, commands } = await orient(files);
    deepEqual([structure.entrypoints[0], commands.run], [entry, run]);
  }
});

Deno.test("Python tests that lie at the top are run, and setup.cfg's extra is installed for them", async () => {
  equal((await orient({ ...needs("a"), "test_a.py": "" })).commands.test, "python -m pytest");
  equal((await orient({ ...needs("a"), "tests.py": "" })).commands.test, "python -m unittest");
  const setup = lines("[metadata]", "name = a", "[options.extras_require]", "dev =", "  ruff", "", "test =", "  b");
  match((await orient({ "setup.cfg": setup })).commands.install, /pip install -e '\.\[test\]'$/);
});

Deno.test("a project of Autotools is configured before it is built", async () => {
  const { commands } = await orient({ "configure.ac": "AC_INIT([a], 1)", "Makefile.am": "", "a.c": "int a;" });
  deepEqual(commands, { build: "autoreconf -i && ./configure && make", test: "make check" });
});

Deno.test("a helper's commands are not given as the project's", async () => {
  const { manifest, otherManifests } = await orient({ "lib/main.dart": "void main() {}", "android/build.gradle": "" });
  deepEqual([manifest, otherManifests.map(({ path }) => path)], [null, ["android/build.gradle"]]);
});

Deno.test("a project in a folder of its own, as an archive unpacks, has its README read", async () => {
  const { purpose } = await orient({ "a-main/package.json": { name: "a" }, "a-main/README.md": "Makes tea at home." });
  equal(purpose.at, "a-main/README.md:1");
});
