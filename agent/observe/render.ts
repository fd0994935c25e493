import { quote } from "../../contract/untrusted/mod.ts";
import { count, grouped } from "../../contract/words.ts";
import { describeCertificate } from "../scan/describe.ts";
import type { Screen } from "../terminal/screen.ts";
import type { ObserveResult } from "./result.ts";

export function renderObservation(result: ObserveResult, screen: Screen): void {
  const { target, resolvedIp, status, structure, links, forms, libraries, cookies, certificate, text } = result;
  const quoted = (texts: string[]): string => texts.length > 0 ? quote(texts.join(", "), screen.all ? 2000 : 100) : "";
  screen.findings(result.findings);
  if (status !== null) {
    screen.heading("Page");
    screen.field("Address", `${target.url} (${resolvedIp})`);
    screen.field("Title", structure?.title && quote(structure.title));
    screen.field("Headings", quoted(structure?.headings.map((heading) => heading.text) ?? []));
    const parts = structure && links && [
      `${count(links.total, "link")} (${grouped(links.external)} external)`,
      count(forms.length, "form"),
      count(structure.scriptSrcs.length + structure.inlineScripts, "script"),
      count(structure.iframes.length, "frame"),
    ];
    screen.field("Holds", parts?.join(", "));
    screen.field("Libraries", quoted(libraries.map(({ name, version }) => `${name}@${version}`)));
    screen.field("Cookies", quoted(cookies.map(({ name }) => name)));
    screen.field("TLS", certificate && describeCertificate(certificate));
  }
  if (text !== null && screen.all) {
    screen.heading("Text");
    screen.block(text);
  }
  screen.unknowns(result.notes);
}
