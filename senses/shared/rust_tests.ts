/** Where the module starts in which a Rust file keeps its tests, at its end. */
export const RUST_TESTS = /^#\[cfg\(test\)\]\n(?:#\[.*\n){0,5}mod \w+ \{/m;
