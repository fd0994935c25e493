/**
 * Programming languages, by the endings of their files. Data, markup and styles are left out, since they say little of
 * what a project is written in. An ending that several languages share goes to the one that uses it most.
 */
const ENDINGS: Record<string, string> = {
  "Ada": "adb ads",
  "Assembly": "asm s",
  "Astro": "astro",
  "Batchfile": "bat cmd",
  "C": "c h",
  "C#": "cs csx razor cshtml",
  "C++": "cc cpp cxx hh hpp hxx ino",
  "Clojure": "clj cljc cljs",
  "COBOL": "cbl cob",
  "CoffeeScript": "coffee",
  "Common Lisp": "lisp",
  "Crystal": "cr",
  "Cuda": "cu cuh",
  "Cython": "pxd pyx",
  "Dart": "dart",
  "Elixir": "ex exs",
  "Elm": "elm",
  "Emacs Lisp": "el",
  "Erlang": "erl hrl",
  "F#": "fs fsi fsx",
  "Fortran": "f f03 f90 f95",
  "GDScript": "gd",
  "Gleam": "gleam",
  "Go": "go",
  "Groovy": "groovy",
  "Haskell": "hs lhs",
  "Haxe": "hx",
  "HCL": "hcl tf",
  "Java": "java",
  "JavaScript": "cjs js jsx mjs",
  "Julia": "jl",
  "Kotlin": "kt",
  "Lean": "lean",
  "Lua": "lua",
  "Nim": "nim",
  "Nix": "nix",
  "Objective-C": "m mm",
  "OCaml": "ml mli",
  "Pascal": "pas",
  "Perl": "pl pm",
  "PHP": "php",
  "PowerShell": "ps1 psm1",
  "PureScript": "purs",
  "Python": "py pyi",
  "R": "r",
  "Racket": "rkt",
  "ReScript": "res",
  "Ruby": "rake rb",
  "Rust": "rs",
  "Scala": "scala",
  "Scheme": "scm",
  "Shell": "bash fish sh zsh",
  "Solidity": "sol",
  "Svelte": "svelte",
  "Swift": "swift",
  "SystemVerilog": "sv svh",
  "Tcl": "tcl",
  "TypeScript": "cts mts ts tsx",
  "VHDL": "vhd vhdl",
  "Vim Script": "vim",
  "Visual Basic": "vb",
  "Vue": "vue",
  "Zig": "zig",
};

const LANGUAGES = new Map(
  Object.entries(ENDINGS).flatMap(([language, endings]) => endings.split(" ").map((ending) => [ending, language])),
);

const ONLY_IN_CPP = /^(namespace \w+ ?\{|template ?<|class \w+ ?[:{])/m;

/** What follows the last dot of a file's name, in lower case. */
export function endingOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") + 1 ? path.slice(dot + 1).toLowerCase() : "";
}

/** The programming language of a file, by its name alone. */
export function languageOf(path: string): string | undefined {
  return LANGUAGES.get(endingOf(path));
}

/** The same for a file that is known to be code. C and C++ share `.h`, so there the text decides. */
export function languageOfSource(path: string, text: string): string {
  return endingOf(path) === "h" && ONLY_IN_CPP.test(text) ? "C++" : languageOf(path)!;
}
