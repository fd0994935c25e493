export type Bytes = ReadableStream<Uint8Array<ArrayBuffer>>;

/** The same stream, with each chunk shown to `see` on its way. If `see` throws, the stream fails. */
export function watched(stream: Bytes, see: (chunk: Uint8Array) => void): Bytes {
  return stream.pipeThrough(
    new TransformStream({
      transform(chunk, controller): void {
        see(chunk);
        controller.enqueue(chunk);
      },
    }),
  );
}
