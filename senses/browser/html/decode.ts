import { getBOMEncoding, isomorphicDecode, legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding.js";
import { isUtf8 } from "node:buffer";
import type { Fetched } from "../../shared/web/get.ts";
import { isHtml } from "../../shared/web/head.ts";
import { parseHtml } from "../../shared/web/parse_html.ts";
import { attribute, nodesOf } from "./tree.ts";

/** The standard looks at 1,024 bytes, and then starts again if a later `<meta>` disagrees. */
const PRESCAN_BYTES = 16_000;

/** Decodes a body by its byte-order mark, else its header, else its `<meta>`, else as UTF-8 or Windows-1252. */
export function decodeBody(response: Fetched): { text: string; encoding: string } {
  const { body, headers, cut } = response;
  const encoding = getBOMEncoding(body) ?? charsetIn(headers.all("content-type").at(-1)) ??
    (isHtml(response) ? declaredIn(body) : undefined) ?? (cut || isUtf8(body) ? "utf-8" : "windows-1252");
  return { text: legacyHookDecode(body, encoding), encoding };
}

function charsetIn(contentType = ""): string | undefined {
  return normalizeEncoding(/charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType)?.[1] ?? "") ?? undefined;
}

function declaredIn(body: Uint8Array): string | undefined {
  for (const node of nodesOf(parseHtml(isomorphicDecode(body.subarray(0, PRESCAN_BYTES))).document)) {
    if (!("tagName" in node) || node.tagName !== "meta") continue;
    const isContentType = attribute(node, "http-equiv")?.toLowerCase() === "content-type";
    const encoding = normalizeEncoding(attribute(node, "charset") ?? "") ??
      (isContentType ? charsetIn(attribute(node, "content")) : undefined);
    // Markup that could be read a byte at a time is not UTF-16, whatever it says.
    if (encoding) return encoding.startsWith("utf-16") ? "utf-8" : encoding;
  }
}
