import { createHash } from "node:crypto";
import { createTarDecoder } from "modern-tar";
import { megabytes, messageOf } from "../../../contract/words.ts";
import { Unanswered } from "../../shared/http.ts";
import { decode } from "../../shared/text.ts";
import { type Bytes, watched } from "../../shared/watched.ts";
import { type Document, MAX_DOCUMENT_BYTES } from "./select.ts";

const MAX_UNPACKED_BYTES = 512_000_000;

const README = /^readme(?:\.(?:md|markdown|txt|rst))?$/i;
const GUIDE = /^(?:docs?\/.+|api|usage|guide)\.mdx?$/i;

type File = Omit<Document, "url">;

/** Reads the README, then any guides, from a tarball as it streams past. Nothing is written, and the hash is checked. */
export async function documentsInTarball(body: Bytes, digest?: { algorithm: string; hex: string }): Promise<File[]> {
  const hash = createHash(digest?.algorithm ?? "sha1");
  let unpacked = 0;
  const tar = watched(
    watched(body, (chunk) => hash.update(chunk)).pipeThrough(new DecompressionStream("gzip")),
    (chunk) => {
      unpacked += chunk.length;
      if (unpacked > MAX_UNPACKED_BYTES) throw new Error(`it unpacks to over ${megabytes(MAX_UNPACKED_BYTES)}`);
    },
  );
  const files = await documentsIn(tar).catch((cause) => {
    throw cause instanceof Unanswered ? cause : new Error(`The tarball was not read: ${messageOf(cause)}`, { cause });
  });
  if (digest && hash.digest("hex") !== digest.hex) {
    throw new Error("The tarball was not read: it does not match the registry's hash");
  }
  return files.sort((a, b) => Number(README.test(b.name)) - Number(README.test(a.name)));
}

async function documentsIn(tar: Bytes): Promise<File[]> {
  const files: File[] = [];
  let kept = 0;
  for await (const { header, body } of tar.pipeThrough(createTarDecoder())) {
    const name = header.name.replace(/^(?:\.\/)?[^/]*\//, "");
    if (header.type !== "file" || !(README.test(name) || GUIDE.test(name))) {
      // Drained and not cancelled: cancelling a body that has already ended makes the decoder drop the next one.
      await body.pipeTo(new WritableStream());
    } else if ((kept += header.size) > MAX_DOCUMENT_BYTES) {
      throw new Error(`its documentation is over the limit of ${megabytes(MAX_DOCUMENT_BYTES)}`);
    } else {
      files.push({ name, text: decode(await new Response(body).bytes()) });
    }
  }
  return files;
}
