import { quote } from "../../../contract/untrusted/mod.ts";
import { ask, Unanswered } from "../../shared/http.ts";
import { decode } from "../../shared/text.ts";
import { fromDocuments, MAX_DOCUMENT_BYTES } from "../docs/select.ts";
import type { ResearchRequest, Retrieved } from "../schema.ts";

/** One page of an official documentation host. The agent has checked the host against its list. */
export async function retrieve(request: ResearchRequest): Promise<Retrieved> {
  const url = request.publicUrl ?? request.url;
  const service = new URL(url).host;
  const { headers, body } = await ask({
    service,
    url: request.url,
    headers: { accept: "text/markdown, text/html;q=0.9, text/plain;q=0.8" },
    maxBytes: MAX_DOCUMENT_BYTES,
  });
  const type = headers.get("content-type") ?? "text/plain";
  if (!/^text\/|html/i.test(type)) throw new Unanswered(service, `it answered with ${quote(type)}, which is not text`);
  const source = decode(await new Response(body).bytes());
  const text = /html/i.test(type) ? (await import("../docs/html.ts")).markdownOf(source) : source;
  return fromDocuments([{ name: "page", url, text }], service, request).reply;
}
