import { createServer } from "node:net";

/** A TCP server on loopback that hands each socket to `handle`. Declare it with `await using`. */
export async function tcpServer(handle = () => {}) {
  const sockets = new Set();

  let connections = 0;
  const server = createServer((socket) => {
    connections++;
    sockets.add(socket);
    socket.on("error", () => {}).on("close", () => sockets.delete(socket)).resume();
    handle(socket);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    port: server.address().port,
    url: `http://127.0.0.1:${server.address().port}`,
    connections: () => connections,
    async [Symbol.asyncDispose]() {
      for (const socket of sockets) socket.destroy();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

/** Sends `start`, and then `piece` now and again for as long as the socket lives. */
export function drip(socket, start, piece) {
  socket.write(start);
  const timer = setInterval(() => socket.write(piece), 20);
  socket.on("close", () => clearInterval(timer));
}

/** Sends `start`, and then as much as the socket takes. */
export function flood(socket, start = "") {
  const send = () => socket.write("x".repeat(100_000), (error) => error || setTimeout(send));
  socket.write(start, send);
}

/** A port that refuses connections, and that no other test is given, since a client holds it. */
export async function closedPort() {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const connection = await Deno.connect({ hostname: "127.0.0.1", port: listener.addr.port });
  return {
    port: connection.localAddr.port,
    [Symbol.dispose]() {
      connection.close();
      listener.close();
    },
  };
}
