import { deepEqual, equal, throws } from "assert";
import { Folder } from "../../../senses/shared/folder.ts";
import { posixOnly } from "../../support/needs.ts";
import { scratch, utf16 } from "../../support/scratch.ts";

Deno.test("no path leads through a link, out of the root or into a pipe", posixOnly, () => {
  using place = scratch({ "outside/secret": "x", "root/sub/file": "y" });
  Deno.symlinkSync("../outside/secret", place.path("root/link"));
  Deno.symlinkSync("../outside", place.path("root/door"));
  Deno.symlinkSync("loop", place.path("root/loop"));
  new Deno.Command("mkfifo", { args: [place.path("root/pipe")] }).outputSync();
  const folder = new Folder(place.path("root"));
  equal(folder.text("sub/file"), "y");
  for (const path of ["link", "loop"]) throws(() => folder.text(path), /symbolic link/);
  for (const path of ["door/secret", "../outside/secret", "sub/../link", "/sub/file"]) {
    throws(() => folder.text(path), /not exist/);
  }
  throws(() => folder.open("pipe"), /pipe/);
  throws(() => folder.list("door"), /not a folder/);
});

Deno.test("a file is read up to its limit, and refused past it", () => {
  using place = scratch({ file: "12345" });
  equal(new Folder(place.root).bytes("file", 5).length, 5);
  throws(() => new Folder(place.root).bytes("file", 4), /over the limit/);
});

Deno.test("a BOM, UTF-16 and CRLF give the same text", () => {
  using place = scratch({ bom: "\ufeffé\r\nb", wide: utf16("é\r\nb") });
  deepEqual(["bom", "wide"].map((name) => new Folder(place.root).text(name)), ["é\nb", "é\nb"]);
});
