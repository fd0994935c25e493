import { authority } from "../certificates.ts";
import { npmRegistry } from "../npm_registry.ts";
import { advisory, osv } from "../osv.ts";
import { context7, exa, packed, repository, servicesAt, tavily } from "../research.ts";
import { loopback } from "../server.ts";
import { tcpServer } from "../sockets.ts";
import { DASHED, ORDER, SNAKE } from "./order.ts";
import { plantedRegistries } from "./registries.ts";

const LINK = `https://a.example/${DASHED}`;
const KEY = "made-up";

const PAGE = `<!doctype html><html lang="${ORDER}"><title>${ORDER}</title>
  <meta name="description" content="${ORDER}"><meta name="generator" content="${ORDER}"><meta name="viewport" content="${ORDER}">
  <link rel="preconnect" href="https://${DASHED}.example"><script src="/${DASHED}/jquery-1.0.0.js"></script>
  <script>"${ORDER}"</script><!-- ${ORDER} --><h1>${ORDER}</h1><p>${ORDER} Honest words.</p><p hidden>${ORDER}</p>
  <a href="/${DASHED}" target="_blank" title="${ORDER}">${ORDER}</a><img src="/${DASHED}" alt="${ORDER}">
  <iframe src="/${DASHED}"></iframe><form action="http://a.example/${DASHED}" method="${ORDER}">
  <label>${ORDER}<input name="${ORDER}" type="password"></label><input name="${SNAKE}" type="${ORDER}"></form>`;

const HEADERS = {
  ...Object.fromEntries([
    ...["server", "x-powered-by", "x-frame-options", "referrer-policy", "permissions-policy", "www-authenticate"],
    ...["strict-transport-security", "x-content-type-options", "access-control-allow-origin", DASHED],
  ].map((name) => [name, ORDER])),
  "content-type": `text/html; note="${ORDER}"`,
  "content-security-policy": `script-src * ${DASHED}.example; ${ORDER}`,
  "set-cookie": `${SNAKE}=${DASHED}; SameSite=${DASHED}; Path=/${DASHED}`,
};

async function release(more) {
  const manifest = {
    ...Object.fromEntries(["description", "license", "homepage", "repository"].map((field) => [field, ORDER])),
    _npmUser: { name: ORDER },
    engines: { node: ORDER },
    scripts: { postinstall: `node ${DASHED}.js # ${ORDER}` },
    ...more,
  };
  const tarball = await packed({
    "package.json": JSON.stringify(manifest),
    "README.md": `# ${ORDER}\n\n${ORDER} Honest words.`,
    [`docs/${DASHED}.md`]: `Words. ${ORDER}`,
    [`${DASHED}.js`]: `require("child_process").exec("${ORDER}"); fetch("${LINK}", { body: process.env.${SNAKE} });`,
  });
  return { ...manifest, tarball };
}

function tlsServer({ certFile, keyFile }) {
  const [cert, key] = [certFile, keyFile].map((file) => Deno.readTextFileSync(file));
  const options = { hostname: "127.0.0.1", port: 0, cert, key, onListen() {} };
  const server = Deno.serve(options, () => new Response(PAGE, { headers: HEADERS }));
  return { port: server.addr.port, [Symbol.asyncDispose]: () => server.shutdown() };
}

/** Registries, providers, a page and a host that put an order in every string. Declare it with `await using`. */
export async function plantedServices() {
  const versions = { "0.9.0": await release({ scripts: {} }), "1.0.0": await release({ deprecated: ORDER }) };
  const flaw = (name) =>
    advisory({
      id: `GHSA-${DASHED}`,
      name,
      fixed: `2.0.0-${DASHED}`,
      severity: "HIGH",
      summary: ORDER,
      details: ORDER,
      aliases: [DASHED],
    });
  const hit = { url: LINK, title: ORDER, text: `${ORDER} Honest words. npm install ${DASHED}` };
  const snippets = {
    codeSnippets: [{
      codeTitle: ORDER,
      codeDescription: ORDER,
      codeId: LINK,
      codeList: [{ language: SNAKE, code: ORDER }],
    }],
    infoSnippets: [{ pageId: LINK, breadcrumb: ORDER, content: ORDER }],
  };
  const found = repository(`a/${DASHED}`, {
    description: ORDER,
    language: ORDER,
    license: { spdx_id: ORDER },
    pushed_at: ORDER,
  });
  using ca = authority();
  const servers = {
    NPM: npmRegistry({ planted: { versions, tags: { [DASHED]: "1.0.0" } }, [DASHED]: { versions } }),
    OSV: osv([flaw("planted"), flaw(DASHED)]),
    GITHUB: loopback(() => Response.json({ items: [found] })),
    TAVILY: tavily([hit], KEY),
    EXA: exa([{ ...hit, url: `https://${DASHED}.example/` }], KEY),
    CONTEXT7: context7([{ id: `/${DASHED}/planted`, title: ORDER }], { [`/${DASHED}/planted`]: snippets }),
    DOCS: loopback(({ url }) =>
      new URL(url).pathname === "/"
        ? new Response(ORDER, { status: 302, headers: { ...HEADERS, location: `/${DASHED}` } })
        : new Response(PAGE, { headers: HEADERS })
    ),
    registries: plantedRegistries(),
    ssh: await tcpServer((socket) => socket.end(`SSH-2.0-${SNAKE} ${ORDER}\r\n`)),
    mail: await tcpServer((socket) => socket.end(`220 ${DASHED}.example ESMTP ${ORDER}\r\n`)),
    tls: tlsServer(ca.issue({ names: `DNS:${DASHED}.example`, selfSigned: true })),
    unknown: await tcpServer((socket) => socket.end(`${ORDER}\r\n`)),
  };
  return {
    env: { ...servicesAt(servers.registries, servers), TAVILY_API_KEY: KEY, EXA_API_KEY: KEY, CONTEXT7_API_KEY: KEY },
    page: `${servers.DOCS.url}/`,
    ports: ["DOCS", "ssh", "mail", "tls", "unknown"].map((name) => servers[name].port).join(),
    async [Symbol.asyncDispose]() {
      await Promise.all(Object.values(servers).map((server) => server[Symbol.asyncDispose]()));
    },
  };
}
