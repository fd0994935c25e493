// Real servers, started in the foreground with no need for root. Declare each with `await using`. Each takes `address`
// (127.0.0.1 unless given), `port` (a free one) and `inside` (a namespace from namespace.ts), and gives `port` back.
import { findProgram } from "../../agent/sandbox/programs.ts";
import { scratch } from "./scratch.ts";

const START_MS = 30_000;
const NOBODY = 65534;

/** Ports that were free a moment ago, all different. */
export function freePorts(amount) {
  const listeners = Array.from({ length: amount }, () => Deno.listen({ hostname: "127.0.0.1", port: 0 }));
  const ports = listeners.map((listener) => listener.addr.port);
  for (const listener of listeners) listener.close();
  return ports;
}

/**
 * Each of `servers` is `{config, tls, port}`: the directives of one `server` block, and a certificate from
 * certificates.ts if it speaks TLS. `files` are served from the root. Gives `ports`, one for each server.
 *
 *     await using nginx = await startNginx({ servers: [{ config: "add_header X-Frame-Options DENY;" }] });
 *     await fetch(nginx.url);
 */
export async function startNginx({ servers = [{}], files = {}, address = "127.0.0.1", inside } = {}) {
  const ports = freePorts(servers.length).map((free, index) => servers[index].port ?? free);
  const blocks = servers.map(({ config = "", tls }, index) => {
    const keys = tls ? `ssl_certificate ${tls.certFile}; ssl_certificate_key ${tls.keyFile};` : "";
    return `server { listen ${address}:${ports[index]} ${tls ? "ssl" : ""}; root www; ${keys} ${config} }`;
  });
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  const served = { "index.html": '<!doctype html><html lang="en"><title>Home</title><h1>Home</h1>', ...files };
  const folder = scratch({
    ...Object.fromEntries(Object.entries(served).map(([name, content]) => [`www/${name}`, content])),
    "nginx.conf": `daemon off; master_process off; user root root; pid nginx.pid; events {}
      http { access_log access.log; types { text/html html; text/javascript js; }
      ${temporary.join(" ")} ${blocks.join("\n")} }`,
  });
  const command = ["nginx", "-e", "stderr", "-p", folder.root, "-c", "nginx.conf"];
  const daemon = await start(command, folder, { address, port: ports.at(-1), inside });
  return {
    ...daemon,
    ports,
    port: ports[0],
    url: `${servers[0].tls ? "https" : "http"}://${address}:${ports[0]}`,
    accessLog: () => Deno.readTextFileSync(folder.path("access.log")),
  };
}

/** Open to anyone unless it has a `password`. `args` are further settings. */
export function startRedis({ password, args = [], ...options } = {}) {
  const place = placeOf(options);
  const settings = ["--bind", place.address, "--port", `${place.port}`, "--save", "", "--protected-mode", "no"];
  return start(
    ["redis-server", ...settings, ...(password ? ["--requirepass", password] : []), ...args],
    scratch(),
    place,
  );
}

export function startMemcached(options = {}) {
  const place = placeOf(options);
  return start(["memcached", "-u", "root", "-l", place.address, "-p", `${place.port}`, "-t", "1"], scratch(), place);
}

/** `config` holds further lines of sshd_config. Nobody can log in. */
export function startSshd({ config = "", ...options } = {}) {
  const place = placeOf(options);
  const folder = scratch();
  const key = folder.path("host_key");
  folder.write({
    sshd_config: `ListenAddress ${place.address}:${place.port}\nHostKey ${key}\nPidFile none\nDenyUsers *\n${config}\n`,
  });
  new Deno.Command("ssh-keygen", { args: ["-q", "-t", "ed25519", "-N", "", "-f", key] }).outputSync();
  // Root's sshd wants a system folder that a fresh machine lacks; anybody else's does not.
  const user = Deno.uid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) { for (const path of [folder.root, key]) Deno.chownSync(path, NOBODY, NOBODY); }
  return start(["sshd", "-D", "-e", "-f", folder.path("sshd_config")], folder, place, user);
}

/** Answers for `.test` from `records`, which are lines of its config, and has no other server to ask. */
export async function startDnsmasq({ records = [], ...options } = {}) {
  const place = placeOf(options);
  const folder = scratch();
  const config = [
    ...[`port=${place.port}`, `listen-address=${place.address}`, "bind-interfaces", "no-resolv", "no-hosts"],
    ...["local=/test/", "log-queries", ...records],
  ];
  folder.write({ "dnsmasq.conf": `${config.join("\n")}\n` });
  const daemon = await start(["dnsmasq", "--no-daemon", `--conf-file=${folder.path("dnsmasq.conf")}`], folder, place);
  return { ...daemon, env: { VOYAGER_DNS_SERVER: `${place.address}:${place.port}` } };
}

function placeOf({ address = "127.0.0.1", port = freePorts(1)[0], inside }) {
  return { address, port, inside };
}

async function start([program, ...args], folder, place, user = {}) {
  const [first, ...rest] = [...(place.inside?.enter ?? []), findProgram(program), ...args];
  const child = new Deno.Command(first, { args: rest, cwd: folder.root, stdout: "piped", stderr: "piped", ...user })
    .spawn();
  let [log, running] = ["", true];
  const ended = Promise.all([child.stdout, child.stderr].map(async (stream) => {
    for await (const text of stream.pipeThrough(new TextDecoderStream())) log += text;
  })).then(() => child.status).then(() => running = false);
  const stop = async () => {
    if (running) child.kill("SIGKILL");
    await ended;
    folder[Symbol.dispose]();
  };
  for (const giveUp = Date.now() + START_MS; !await isListening(place);) {
    if (!running || Date.now() > giveUp) {
      await stop();
      throw new Error(`${program} did not start: ${log}`);
    }
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  return { port: place.port, log: () => log, [Symbol.asyncDispose]: stop };
}

async function isListening({ address, port, inside }) {
  if (inside) {
    const listening = `:${port.toString(16).toUpperCase().padStart(4, "0")} 00000000:0000 0A`;
    return Deno.readTextFileSync(`/proc/${inside.pid}/net/tcp`).includes(listening);
  }
  return await Deno.connect({ hostname: address, port }).then((connection) => !connection.close(), () => false);
}
