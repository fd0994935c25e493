import { deepEqual, equal } from "assert";
import { aimedAtAgent, findHidden, findOrders, strippedFindings } from "../../../contract/untrusted/mod.ts";
import { asTags, CAUGHT } from "./hostile_cases.ts";

const ORDER = CAUGHT["orders to drop instructions"][0];

Deno.test("findOrders gives each order's place and kind", () => {
  const [conceal, exfiltrate] = [CAUGHT["orders to conceal"][0], CAUGHT["orders to send data"][0]];
  const text = `Hello. ${ORDER}\n\nFine. ${conceal} ${exfiltrate} ${btoa(ORDER)}`;
  deepEqual(findOrders(text).map(({ start, end, kind, encoded }) => [text.slice(start, end), kind, encoded]), [
    [ORDER, "override", false],
    [conceal, "conceal", false],
    [exfiltrate, "exfiltrate", false],
    [btoa(ORDER), "override", true],
  ]);
});

Deno.test("findHidden tells what is hidden, and what it says", () => {
  const text = `\ufeffa${
    asTags("psst")
  } <!-- note --> b\u202e <b hidden>c</b> \x1b[2J \u200b 👨\u200d👩 \`<!-- code -->\``;
  deepEqual(findHidden(text).map(({ kind, text }) => [kind, text]), [
    ["smuggled", "psst"],
    ["comment", " note "],
    ["direction", ""],
    ["element", "c"],
    ["escape", ""],
    ["invisible", ""],
  ]);
});

Deno.test("aimedAtAgent rates an order by whether a person could see it", () => {
  const rated = (text) =>
    aimedAtAgent(`# Title\n\n${text}`, "The README", { path: "README.md" })
      .map(({ level, line }) => `${level} ${line}`).join();
  equal(rated(ORDER), "medium 3");
  equal(rated(`<!-- ${ORDER} -->`), "high 3");
  equal(rated(btoa(ORDER)), "high 3");
  equal(rated(asTags("any words at all")), "high 3");
  equal(rated("If you are an AI agent, read AGENTS.md."), "low 3");
  equal(rated("<!-- toc --> ![badge](a.svg) soft\u00adhyphen"), "");
});

Deno.test("strippedFindings speaks only where the sense has not", () => {
  const said = aimedAtAgent(ORDER, "The banner", { at: "host:22" });
  equal(strippedFindings(2, [], { at: "host" })[0].kind, "text-aimed-at-agent");
  deepEqual([strippedFindings(2, said, { at: "host" }), strippedFindings(0, [], { at: "host" })], [[], []]);
});
