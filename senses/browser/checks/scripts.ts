import pLimit from "p-limit";
import { packageSubject } from "../../../contract/assertion.ts";
import { distinct } from "../../../contract/distinct.ts";
import { quote } from "../../../contract/untrusted/mod.ts";
import { count } from "../../../contract/words.ts";
import { isHtml, locationOf } from "../../shared/web/head.ts";
import { decodeBody } from "../html/decode.ts";
import { MAX_LISTED } from "../html/page.ts";
import type { Resource } from "../html/resources.ts";
import type { PageLibrary } from "../schema.ts";
import type { Visit } from "../visit.ts";
import { librariesInBanners, librariesInUrl } from "./libraries.ts";
import { secretFindings } from "./secrets.ts";

const MAX_SCRIPTS = 200;
const MAX_SCRIPT_BYTES = 32_000_000;
const MAX_REDIRECTS = 3;
const SCRIPTS_AT_ONCE = 4;

/** Reads the scripts of the page's own origin for secrets and banners, and gives the libraries that the page loads. */
export async function checkScripts(resources: Resource[], visit: Visit): Promise<PageLibrary[]> {
  const scripts = resources.filter(({ role }) => role === "script");
  const urls = distinct(scripts.map(({ url }) => url), String);
  const own = urls.filter((url) => visit.owns(url));
  if (own.length > MAX_SCRIPTS) {
    const left = count(own.length - MAX_SCRIPTS, "script");
    visit.missed(`${left} went unread, past the limit of ${MAX_SCRIPTS} for one page.`, { blocking: true });
  }
  const read = await pLimit(SCRIPTS_AT_ONCE).map(own.slice(0, MAX_SCRIPTS), async (url) => {
    const code = await readScript(url, visit) ?? "";
    return { url, secrets: await secretFindings(code, "The script", url), banners: librariesInBanners(code, url) };
  });
  visit.report(read.flatMap(({ secrets }) => secrets));

  // What a file says of itself outranks its name.
  const found = [...read.flatMap(({ banners }) => banners), ...urls.flatMap(librariesInUrl)];
  const libraries = Array.from(Map.groupBy(found, ({ name, url }) => `${name} ${url}`).values(), ([first]) => first)
    .slice(0, MAX_LISTED);
  for (const { name, version, url } of libraries) {
    visit.seen.assertions.push({ subject: packageSubject("npm", name), property: "version", value: version, at: url });
  }
  return libraries;
}

async function readScript(url: URL, visit: Visit, redirectsLeft = MAX_REDIRECTS): Promise<string | undefined> {
  const script = `The script ${quote(url.pathname)}`;
  const response = await visit.fetch(script, url, { maxBytes: MAX_SCRIPT_BYTES, blocking: true });
  if (!response) return undefined;
  const location = locationOf(response);
  const next = location === undefined ? null : URL.parse(location, url);
  if (next && visit.owns(next) && redirectsLeft > 0) return readScript(next, visit, redirectsLeft - 1);
  if (response.status !== 200) {
    return void visit.missed(`${script} was not read: it answers with status ${response.status}.`);
  }
  if (response.cut) visit.missed(`${script} was read only in part: ${response.cut}.`, { blocking: true });
  const { text } = decodeBody(response);
  if (isHtml(response) && text.trimStart().startsWith("<")) {
    return void visit.missed(`${script} was not read: a page came in its place.`);
  }
  return text;
}
