import type { PageLibrary } from "../schema.ts";

const VERSION = String.raw`\d{1,4}\.\d{1,4}\.\d{1,4}(?:-(?:alpha|beta|rc)[.-]?\d{0,3})?`;
const BANNER_LENGTH = 300;

/** Libraries by their npm names, each with the other names that its files, folders and banners go by. */
const ALIASES: Record<string, string[]> = {
  "alpinejs": [],
  "angular": ["angularjs", "angular.js"],
  "axios": [],
  "backbone": ["backbone.js"],
  "bootstrap": ["twitter-bootstrap"],
  "chart.js": [],
  "d3": ["https://d3js.org"],
  "dompurify": ["purify"],
  "handlebars": ["handlebars.js"],
  "highlight.js": [],
  "htmx.org": ["htmx"],
  "jquery": ["jquery javascript library"],
  "jquery-migrate": ["jquery migrate"],
  "jquery-ui": ["jqueryui", "jquery ui"],
  "jquery-validation": ["jquery.validate", "jquery-validate", "jquery validation plugin"],
  "knockout": ["knockout javascript library"],
  "leaflet": [],
  "lodash": ["lodash.js"],
  "marked": [],
  "moment": ["moment.js"],
  "mustache": ["mustache.js"],
  "popper.js": [],
  "react": [],
  "react-dom": [],
  "select2": [],
  "socket.io-client": ["socket.io"],
  "underscore": ["underscore.js"],
  "vue": ["vue.js"],
};

const NPM_NAMES = new Map(
  Object.entries(ALIASES).flatMap(([name, others]) => [name, ...others].map((alias) => [alias, name])),
);

/** As CDNs that mirror npm spell any package, at the start of the path. */
const NPM_PATH = new RegExp(String.raw`^/(?:npm/|npm:)?((?:@[\w.-]+/)?[\w.-]+)@(${VERSION})(?:/|$)`);
/** As in `/jquery-3.4.1.min.js` and `/libs/jquery/3.4.1/`. */
const NAMED_PATH = new RegExp(String.raw`/([a-z][\w.-]{0,30}?)[-./@]v?(${VERSION})(?=[./]|$)`, "gi");
/** A comment that minifiers keep, or any that opens the file. */
const COMMENT_START = /\/\*[*!]|\/\/!|^\/[/*]/g;
const BANNER = new RegExp(String.raw`^(\S.{0,40}?)(?: -)? (?:v|version:? ?)?(${VERSION})\b`, "i");

/** Libraries whose banner has no version: what their code holds, and where it then states one. */
const STATED_IN_CODE: [name: string, mark: RegExp, version: RegExp][] = [
  ["lodash", /@license\s+\* Lodash[^]{0,40}lodash\.com/, /(?:VERSION ?= ?|,\w{1,2}=)["'](4\.\d+\.\d+)["']/],
  ["moment", /\b_isAMomentObject\b/, /\.version ?= ?["'](2\.\d+\.\d+)["']/],
];

export function librariesInUrl(url: URL): PageLibrary[] {
  const [, packageName, exact] = NPM_PATH.exec(url.pathname) ?? [];
  if (packageName) return [{ name: packageName, version: exact, url: url.href, source: "url" }];
  return Array.from(url.pathname.matchAll(NAMED_PATH)).flatMap(([, alias, version]) => {
    const name = NPM_NAMES.get(alias.toLowerCase());
    return name ? [{ name, version, url: url.href, source: "url" }] : [];
  });
}

/** Only a comment that starts with a library's name counts, so a plugin's "requires jQuery 1.7.0" does not. */
export function librariesInBanners(code: string, url: URL): PageLibrary[] {
  const versions = new Map<string, string>();
  for (const { index } of code.matchAll(COMMENT_START)) {
    const comment = code.slice(index + 2, index + BANNER_LENGTH).replace(/^(?:[\s*!]|@license|@preserve)+/, "");
    const [, alias = "", version] = BANNER.exec(comment) ?? [];
    const name = NPM_NAMES.get(alias.toLowerCase());
    // Each part of React has the same first line, and names itself on the second.
    const part = name === "react" ? /\n \* (react|react-dom)\.(?:production|development)/.exec(comment)?.[1] : name;
    if (part && !versions.has(part)) versions.set(part, version);
  }
  for (const [name, mark, stated] of STATED_IN_CODE) {
    const start = code.search(mark);
    const version = start < 0 ? undefined : stated.exec(code.slice(start))?.[1];
    if (version) versions.set(name, version);
  }
  return Array.from(versions, ([name, version]) => ({ name, version, url: url.href, source: "banner" }));
}
