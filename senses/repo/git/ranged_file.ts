import { type Folder, Unreadable } from "../../shared/folder.ts";

/** A file that is too large to read whole, and is read in ranges. */
export class RangedFile implements Disposable {
  readonly size: number;
  readonly #file: Deno.FsFile;

  constructor(folder: Folder, path: string) {
    this.size = folder.size(path);
    this.#file = folder.open(path);
  }

  read(offset: number, length: number): Uint8Array {
    if (offset + length > this.size) throw new Unreadable("it is cut short");
    const bytes = new Uint8Array(length);
    this.#file.seekSync(offset, Deno.SeekMode.Start);
    for (let filled = 0; filled < length;) {
      const read = this.#file.readSync(bytes.subarray(filled));
      if (read === null) throw new Unreadable("it is cut short");
      filled += read;
    }
    return bytes;
  }

  [Symbol.dispose](): void {
    this.#file.close();
  }
}
