/** An HTTP server on loopback that notes each request. Declare it with `await using`. */
export function loopback(handler) {
  const requests = [];
  const stop = new AbortController();
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, signal: stop.signal, onListen() {} }, async (request) => {
    const { url, method, headers } = request;
    const { pathname, search } = new URL(url);
    const bytes = await request.bytes();
    requests.push({ method, path: pathname + search, headers, body: new TextDecoder().decode(bytes) });
    return handler(new Request(url, { method, headers, body: bytes.length > 0 ? bytes : undefined }));
  });
  return {
    url: `http://127.0.0.1:${server.addr.port}`,
    port: server.addr.port,
    requests,
    async [Symbol.asyncDispose]() {
      stop.abort();
      await server.finished;
    },
  };
}
