import assert from "assert";
import { parseXml, select, textAt } from "../../../../senses/shared/formats/xml.ts";

Deno.test("parseXml gives names without prefixes, attributes, text and lines", () => {
  const pom = parseXml(`<?xml version="1.0"?>
<!-- 😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀 é -->
<m:project xmlns:m="urn:m">
  <dependencies>
    <dependency scope="test"><name> a &amp; <![CDATA[<b>]]> </name></dependency>
<dependency><name>J&oslash;rn</name></dependency>
  </dependencies>
</m:project>`);
  assert.equal(pom.name, "project");
  assert.deepEqual(
    select(pom, "dependencies", "dependency").map((one) => [one.line, one.attributes.scope, textAt(one, "name")]),
    [[5, "test", "a & <b>"], [6, undefined, "J&oslash;rn"]],
  );
  assert.equal(textAt(pom, "missing", "name"), undefined);
});

Deno.test("parseXml never expands an entity that the file defines", () => {
  assert.equal(parseXml(`<!DOCTYPE a [<!ENTITY x "xxxx">]><a>&x;</a>`).text, "&x;");
});

Deno.test("parseXml names the line of a fault", () => {
  assert.throws(() => parseXml("<a>\n<b></a>"), /it is not XML \(Missing end tag for element b at line 2\)/);
  assert.throws(() => parseXml(""), /it is not XML/);
});

Deno.test("parseXml refuses deep nesting", () => {
  for (const depth of [201, 200_000]) {
    assert.throws(() => parseXml("<a>".repeat(depth) + "</a>".repeat(depth)), /deeper than the limit of 200/);
  }
  assert.equal(parseXml("<a>".repeat(200) + "</a>".repeat(200)).name, "a");
});
