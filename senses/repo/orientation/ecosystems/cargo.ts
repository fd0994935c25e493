import { asList } from "../../../shared/formats/document.ts";
import { type Fact, present } from "../fact.ts";
import { type Candidate, type Project, toolchainsOf } from "../projects/project.ts";
import type { Site } from "../projects/site.ts";

export async function read(site: Site): Promise<Project | undefined> {
  const manifest = await site.document("Cargo.toml", "toml");
  if (!manifest) return undefined;
  const field = (name: string): Fact | undefined =>
    manifest.fact("package", name) ?? manifest.fact("workspace", "package", name);
  const declared = (path: Fact | undefined): Fact[] => path ? site.files([path.value], path.at) : [];
  const programs = [
    ...asList(manifest.get("bin")).flatMap((_, index) => declared(manifest.fact("bin", index, "path"))),
    ...site.files(["src/main.rs"]),
  ];

  // Without --workspace, Cargo leaves out the members of a workspace whose top is a package too.
  const isWorkspace = manifest.get("workspace") !== undefined;
  const at = isWorkspace ? manifest.at("workspace") : manifest.at("package");
  const cargo = (task: Candidate["task"], verb: string, inCi = verb): Candidate => ({
    task,
    command: `cargo ${verb}${isWorkspace ? " --workspace" : ""}`,
    at,
    inCi: new RegExp(`^(cargo|cross)( \\+\\S*)? (${inCi})( |$)`),
    carries: ["--all-features"],
  });
  const absent = programs.length > 0 ? "missing" : "unusual";
  return {
    path: manifest.path,
    packageManager: "cargo",
    name: manifest.fact("package", "name"),
    version: field("version"),
    description: field("description"),
    dependencies: [
      ...manifest.names("dependencies"),
      ...manifest.names("target").flatMap(({ value }) => manifest.names("target", value, "dependencies")),
    ],
    lockfile: site.has("Cargo.lock") ? "present" : absent,
    members: [
      ...manifest.facts("workspace", "members"),
      ...manifest.facts("workspace", "exclude").map(({ value, at }) => ({ value: `!${value}`, at })),
    ],
    entries: [...programs, ...declared(manifest.fact("lib", "path")), ...site.files(["src/lib.rs"])],
    toolchains: toolchainsOf({ rust: field("rust-version") }),
    candidates: present<Candidate>([
      { task: "install", command: "cargo fetch", at },
      cargo("build", "build"),
      cargo("test", "test", "test|nextest run"),
      cargo("lint", "clippy"),
      programs.length > 0 && { task: "run", command: "cargo run", at: programs[0].at },
    ]),
  };
}
