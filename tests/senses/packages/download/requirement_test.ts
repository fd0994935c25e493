import { deepEqual, equal } from "assert";
import { dependencyOf } from "../../../../senses/packages/download/requirement.ts";

Deno.test("a requirement gives its name, extras and range", () => {
  const { name, extras, range } = dependencyOf("Some_Lib[a, b] (>=1.0, <2)", "3.11.2", []);
  deepEqual([name, extras, range], ["some-lib", ["a", "b"], ">=1.0,<2"]);
});

Deno.test("a marker is judged for the twin", () => {
  const markers = {
    'python_version < "3.9"': false,
    "python_version >= '3.9'": true,
    'sys_platform == "win32" or os_name == "posix"': true,
    '(sys_platform == "win32" or os_name == "posix") and python_full_version < "3.11.1"': false,
    'os_name == "posix" or os_name == "nt" and os_name == "java"': true,
    '"linux" not in sys_platform': false,
    'extra == "Use_Socks"': true,
    'extra == "test"': false,
  };
  for (const [marker, holds] of Object.entries(markers)) {
    equal(dependencyOf(`a; ${marker}`, "3.11.2", ["use-socks"]) !== undefined, holds, marker);
  }
});

Deno.test("a marker of over 500 words and signs is taken to hold", () => {
  const never = (clauses) => `a; ${Array(clauses).fill('os_name == "nt"').join(" or ")}`;
  equal(dependencyOf(never(125), "3.11.2", []), undefined);
  equal(dependencyOf(never(126), "3.11.2", []).name, "a");
});
