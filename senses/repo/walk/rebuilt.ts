import type { Folder } from "../../shared/folder.ts";

/** A folder that a tool fills, and would fill again if it were deleted. */
interface Rebuilt {
  name: RegExp;
  /** For a name that projects use too: files of which one must be there. `../` means beside the folder. */
  signs?: string[];
}

/** Each row needs its name to fit, or a planted sign would hide a folder such as `.vscode`. */
const REBUILT: readonly Rebuilt[] = [
  { name: /^(node_modules|bower_components|jspm_packages|\.pnpm-store)$/ },
  { name: /^\.(next|nuxt|svelte-kit|angular|turbo|parcel-cache|docusaurus)$/ },
  { name: /^(__pycache__|__pypackages__|\.(mypy|pytest|ruff)_cache|\.tox|\.nox|\.eggs)$/ },
  { name: /^\.(gradle|terraform|dart_tool|stack-work|zig-cache)$/ },
  { name: /env|^\.conda$/i, signs: ["pyvenv.cfg", "conda-meta"] },
  { name: /^target$/, signs: ["CACHEDIR.TAG", "../Cargo.toml", "../pom.xml", "../build.sbt"] },
  { name: /^(cmake-)?build/, signs: ["CMakeCache.txt", "meson-info", "tmp/compileJava", "intermediates"] },
  { name: /^vendor$/, signs: ["composer/installed.json", "modules.txt"] },
  { name: /^bundle$/, signs: ["../../Gemfile.lock"] },
  { name: /^obj$/, signs: ["project.assets.json"] },
  { name: /^Pods$/, signs: ["Manifest.lock"] },
  { name: /^\.build$/, signs: ["../Package.swift"] },
  { name: /^(_build|deps)$/, signs: ["../mix.exs"] },
  { name: /^(cache|unplugged)$/, signs: ["../install-state.gz"] },
];

/** Whether the folder at `path` holds installed dependencies or a build cache. */
export function isRebuilt(target: Folder, path: string): boolean {
  const names = path.split("/");
  const isThere = (sign: string): boolean => {
    const steps = sign.split("../");
    const kept = names.length - (steps.length - 1);
    return kept >= 0 && target.kindOf([...names.slice(0, kept), steps.at(-1)].join("/")) !== undefined;
  };
  return REBUILT.some(({ name, signs }) => name.test(names.at(-1)!) && (signs?.some(isThere) ?? true));
}
