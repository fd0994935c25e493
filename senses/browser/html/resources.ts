import type { Page } from "./page.ts";
import { attribute, type Element, tokens } from "./tree.ts";

/** Something that a page loads by itself. */
export interface Resource {
  role: "script" | "style sheet" | "frame" | "object" | "media";
  url: URL;
  element: Element;
}

const RUNNABLE_TYPE = /^(|module|(text|application)\/(x-)?(java|ecma)script)$/;
const LOOPBACK_HOST = /^((.*\.)?localhost|127(\.\d+){3}|\[::1\])$/;

export function resourcesOf(page: Page): Resource[] {
  const from = (role: Resource["role"], elements: Element[], name: string): Resource[] =>
    elements.flatMap((element) => {
      const value = attribute(element, name);
      const urls = (name === "srcset" ? candidatesIn(value) : [value]).flatMap((text) => page.resolve(text) ?? []);
      return urls.map((url) => ({ role, url, element }));
    });
  return [
    ...from("script", scriptElements(page), "src"),
    ...from("script", linksWith(page, "modulepreload"), "href"),
    ...from("style sheet", linksWith(page, "stylesheet"), "href"),
    ...from("frame", page.all("iframe", "frame"), "src"),
    ...from("object", page.all("object"), "data"),
    ...from("object", page.all("embed"), "src"),
    ...from("media", page.all("img", "audio", "video", "source", "track"), "src"),
    ...from("media", page.all("img", "source"), "srcset"),
    ...from("media", page.all("video"), "poster"),
    ...from("media", linksWith(page, "icon"), "href"),
  ];
}

/** The scripts that a browser would run, which leaves out those that hold data. */
export function scriptElements(page: Page): Element[] {
  return page.all("script").filter((script) =>
    RUNNABLE_TYPE.test(attribute(script, "type")?.trim().toLowerCase() ?? "")
  );
}

export function linksWith(page: Page, ...relations: string[]): Element[] {
  return page.all("link").filter((link) => tokens(link, "rel").some((relation) => relations.includes(relation)));
}

/** The addresses in a `srcset`. One may hold commas itself, so they are told by the spaces around them. */
export function candidatesIn(srcset = ""): string[] {
  return Array.from(srcset.matchAll(/([^\s,]\S*)(?:(?<!,)\s[^,]*)?/g), ([, url]) => url.replace(/,$/, ""));
}

/** Whether a request would cross a network unencrypted. */
export function isPlainHttp({ protocol, hostname }: URL): boolean {
  return protocol === "http:" && !LOOPBACK_HOST.test(hostname);
}
