import { listed, MAX_LISTED, type Page } from "../html/page.ts";
import { candidatesIn, linksWith, resourcesOf, scriptElements } from "../html/resources.ts";
import { attribute, ownText } from "../html/tree.ts";
import type { PageStructure } from "../schema.ts";
import { headingsOf, imagesOf, langOf, levelOf, titleOf } from "./accessibility.ts";
import { mountNodeOf } from "./rendering.ts";

export function structureOf(page: Page): Omit<PageStructure, "encoding" | "externalScriptsNoSri"> {
  const resources = Map.groupBy(resourcesOf(page), ({ role }) => role);
  const [scripts, frames] = (["script", "frame"] as const).map((role) =>
    resources.get(role)?.map(({ url }) => url) ?? []
  );
  const originsOf = (references: (string | undefined)[]): string[] =>
    listed(references.flatMap((reference) => page.resolve(reference)?.origin ?? []));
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
    resourceHintOrigins: originsOf(hints.map((link) => attribute(link, "href"))),
    srcsetOrigins: originsOf(page.all("img", "source").flatMap((image) => candidatesIn(attribute(image, "srcset")))),
  };
}
