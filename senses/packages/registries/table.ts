import type { Ecosystem } from "../../../contract/ecosystem.ts";
import type { Registry } from "./registry.ts";

export const REGISTRIES: Record<Ecosystem, () => Promise<Registry>> = {
  "npm": async () => (await import("./npm.ts")).npm,
  "PyPI": async () => (await import("./pypi.ts")).pypi,
  "crates.io": async () => (await import("./crates.ts")).crates,
  "Go": async () => (await import("./go.ts")).go,
  "RubyGems": async () => (await import("./rubygems.ts")).rubygems,
  "Packagist": async () => (await import("./packagist.ts")).packagist,
  "Maven": async () => (await import("./deps_dev.ts")).maven,
  "NuGet": async () => (await import("./deps_dev.ts")).nuget,
  "JSR": async () => (await import("./jsr.ts")).jsr,
};
