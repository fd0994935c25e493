import { deepEqual, equal, throws } from "assert";
import { gypCommands } from "../../../../senses/shared/red_flags/gyp.ts";

const commandsIn = (fields) => gypCommands(`{"targets": [{${fields}}]}`).map(({ command }) => command);

Deno.test("each way in which a binding.gyp runs a command is read", () => {
  const cases = {
    '"a": "<!(one) <!@(two) >!(three) ^!(four) <(variable)"': ["one", "two", "three", "four"],
    [String.raw`'a': "<!(node -p \"require('x').dir\")/include"`]: [`node -p "require('x').dir"`],
    '"a": "<!(outer <!(inner))"': ["inner", "outer $OUTPUT"],
    '"a": "<!(jo" \n "ined)"': ["joined"],
    [`"a": "<!(['echo', 'a b'])"`]: ["echo 'a b'"],
    '"a": "<!pymod_do_main(tool arg)"': ["python3 -m tool arg"],
    '"actions": [{"action": ["sh", "-c", "[ a ] && b"]}]': ["sh -c '[ a ] && b'"],
    '# "a": "<!(commented)"\n"b": "#", "c": 1.5': [],
  };
  for (const [fields, commands] of Object.entries(cases)) deepEqual(commandsIn(fields), commands, fields);
});

Deno.test("no length hides a command", () => {
  const long = "a".repeat(100_000);
  equal(commandsIn(`"a": "${long} <!(echo ${long}; last)"`)[0], `echo ${long}; last`);
});

Deno.test("a binding.gyp that is a program is refused", () => {
  throws(() => commandsIn('"a": ().__class__'), /holds Python code/);
});
