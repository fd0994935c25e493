import { deepEqual, equal } from "assert";
import { IdTable } from "../../../../senses/repo/git/id_table.ts";

for (const idBytes of [20, 32]) {
  Deno.test(`ids of ${idBytes} bytes keep their numbers as the table grows`, () => {
    const ids = Array.from({ length: 5000 }, (_, at) => at.toString(16).padStart(idBytes * 2, "0"));
    const table = new IdTable(idBytes);
    for (const _sight of ["first", "second"]) deepEqual(ids.map((id) => table.numberOf(id)), [...ids.keys()]);
    deepEqual(ids.map((_, number) => table.idOf(number)), ids);
    equal(table.size, ids.length);
  });
}
