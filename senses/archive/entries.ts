import { readAt } from "../shared/read_at.ts";
import { watched } from "../shared/watched.ts";

/** One entry of an archive, as its maker wrote it. */
export interface ArchiveEntry {
  name: string;
  kind: "file" | "folder" | "link" | "special";
  /** What its header says, which may be false. */
  size: number;
  executable: boolean;
  /** Where a link leads, from the archive's root. */
  linkTarget?: string;
  /** Streams its bytes. It is called once for every entry, before the next is asked for. */
  pipeTo(sink: WritableStream<Uint8Array>): Promise<unknown>;
}

const ZIP_MAGIC = "PK";
const TYPE_BITS = 0o170000;
const LINK_TYPE = 0o120000;
const OWNER_MAY_RUN = 0o100;
const LONGEST_LINK = 4096;

/** Reads a zip or a gzipped tar, one entry at a time. `onInflated` hears of every byte of a tar, padding included. */
export async function* entriesOf(path: string, onInflated: (bytes: number) => void): AsyncGenerator<ArchiveEntry> {
  using file = Deno.openSync(path);
  const isZip = new TextDecoder().decode(readAt(file, 0, ZIP_MAGIC.length)) === ZIP_MAGIC;
  yield* isZip ? zipEntries(file) : tarEntries(Deno.openSync(path), onInflated);
}

async function* tarEntries(file: Deno.FsFile, onInflated: (bytes: number) => void): AsyncGenerator<ArchiveEntry> {
  const { createTarDecoder } = await import("modern-tar");
  const tar = watched(file.readable.pipeThrough(new DecompressionStream("gzip")), ({ length }) => onInflated(length));
  for await (const { header, body } of tar.pipeThrough(createTarDecoder({ strict: true }))) {
    const { name, type = "file", size, mode = 0, linkname = "" } = header;
    const isLink = type === "symlink" || type === "link";
    yield {
      name,
      kind: type === "file" ? "file" : type === "directory" ? "folder" : isLink ? "link" : "special",
      size,
      executable: (mode & OWNER_MAY_RUN) !== 0,
      ...(isLink && { linkTarget: type === "link" ? linkname : beside(name, linkname) }),
      pipeTo: (sink) => body.pipeTo(sink),
    };
  }
}

/** Reads by the central directory, as installers do: the headers before each entry can tell another story. */
async function* zipEntries(file: Deno.FsFile): AsyncGenerator<ArchiveEntry> {
  const { Reader, ZipReader } = await import("@zip.js/zip.js/lib/zip-core-native.js");
  const zipBytes = file.statSync().size;
  const reader = Object.assign(new Reader(undefined), {
    size: zipBytes,
    // A length is the archive's own word, so no more is set aside than the file holds.
    readUint8Array: (offset: number, length: number) =>
      Promise.resolve(readAt(file, offset, Math.max(0, Math.min(length, zipBytes - offset)))),
  });
  // Names are judged by the unpacker, which reports the entry where the library would only throw.
  const zip = new ZipReader(reader, { useWebWorkers: false, filenameValidation: "tolerant" });
  for await (const entry of zip.getEntriesGenerator()) {
    const { filename: name, uncompressedSize: size } = entry;
    const mode = entry.externalFileAttributes >>> 16;
    const common = { name, size, executable: (mode & OWNER_MAY_RUN) !== 0, pipeTo: () => Promise.resolve() };
    if (entry.directory) yield { ...common, kind: "folder" };
    else if ((mode & TYPE_BITS) !== LINK_TYPE) yield { ...common, kind: "file", pipeTo: (sink) => entry.getData(sink) };
    else {
      const target = size > LONGEST_LINK ? "/" : new TextDecoder().decode(await entry.arrayBuffer());
      yield { ...common, kind: "link", linkTarget: beside(name, target) };
    }
  }
}

function beside(link: string, target: string): string {
  return target.startsWith("/") ? target : `${link}/../${target}`;
}
