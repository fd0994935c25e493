import { listed, type Page } from "../html/page.ts";
import { linksWith, type Resource, scriptElements } from "../html/resources.ts";
import { attribute, ownText } from "../html/tree.ts";
import { MAX_LISTED } from "../kinds.ts";
import type { PageStructure } from "../schema.ts";
import { headingsOf, imagesOf, langOf, levelOf, titleOf } from "./accessibility.ts";
import { mountNodeOf } from "./rendering.ts";

export function structureOf(
  page: Page,
  resources: Resource[],
): Omit<PageStructure, "encoding" | "externalScriptsNoSri"> {
  const urlsOf = (wanted: Resource["role"]): URL[] =>
    resources.filter(({ role }) => role === wanted).map(({ url }) => url);
  const [scripts, frames] = [urlsOf("script"), urlsOf("frame")];
  const meta = (name: string): string | null => {
    const element = page.all("meta").find((candidate) => attribute(candidate, "name")?.toLowerCase() === name);
    return (element && attribute(element, "content")) ?? null;
  };
  const hints = linksWith(page, "preconnect", "dns-prefetch", "preload", "prefetch");
  const images = imagesOf(page);
  return {
    title: titleOf(page),
    lang: langOf(page),
    headings: headingsOf(page).slice(0, MAX_LISTED).map((heading) => ({
      level: levelOf(heading),
      text: page.labelOf(heading),
    })),
    metaDescription: meta("description"),
    viewport: meta("viewport"),
    generator: meta("generator"),
    scriptOrigins: listed(scripts.map(({ origin }) => origin)),
    scriptSrcs: listed(scripts.map(({ href }) => href)),
    inlineScripts:
      scriptElements(page).filter((script) => attribute(script, "src") === undefined && ownText(script).trim()).length,
    imgCount: images.all,
    imgMissingAlt: images.lacking,
    visibleTextLength: page.visibleText.length,
    hasMountNode: mountNodeOf(page) !== undefined,
    iframes: listed(frames.map(({ href }) => href)),
    resourceHintOrigins: listed(hints.flatMap((link) => page.resolve(attribute(link, "href"))?.origin ?? [])),
    srcsetOrigins: listed(resources.filter(({ from }) => from === "srcset").map(({ url }) => url.origin)),
  };
}
