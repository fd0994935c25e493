import { deepEqual } from "assert";
import { look } from "../../../senses/repo/deployment/mod.ts";
import { Repo } from "../../../senses/repo/repo.ts";
import { locateTarget } from "../../../agent/repository/target.ts";
import { scratch, utf16 } from "../../support/scratch.ts";

async function asserted(files) {
  using folder = scratch(files);
  const repo = new Repo({ ...await locateTarget(folder.root), parts: [] }, () => {});
  await look(repo);
  return repo.seen.assertions.map(({ subject, property, value, at }) => `${subject} ${property}=${value} ${at}`);
}

const FRAME = "header:x-frame-options value";

const CASES = {
  "compose.yaml": [
    `services:
  cache:
    image: docker.io/library/redis:7
    command: redis-server --requirepass \${PASSWORD}
    ports: ["127.0.0.1:6379:6379"]
  app:
    ports:
      - \${PORT:-8080}:80
      - { target: 1, published: "9000", host_ip: "::1" }
      - 53:53/udp
      - "3000"
      - \${BIND}:81:81`,
    "port:6379 exposure=loopback :5",
    "port:6379 service=redis :5",
    "port:6379 auth=required :5",
    "port:8080 exposure=public :8",
    "port:9000 exposure=loopback :9",
  ],
  "nginx.conf": [
    `http {
  server { listen 80; return 301 https://$host; }
  server {
    listen 127.0.0.1:8443 ssl;
    # add_header Referrer-Policy origin;
    add_header X-Frame-Options "DENY" always;
    location / { add_header Content-Security-Policy "script-src 'nonce-$id'; a"; }
    location /admin { add_header Referrer-Policy origin; }
  }
}`,
    `${FRAME}=DENY :6`,
    "header:content-security-policy value=(computed) :7",
    "port:80 exposure=public :2",
    "port:8443 exposure=loopback :4",
  ],
  "deploy/nginx/two.conf": [
    "server { add_header X-Frame-Options DENY; }\nserver { root /a; }",
    `${FRAME}=DENY :1`,
    `${FRAME}=(absent) :2`,
  ],
  "Caddyfile": [
    `(unused) {\n header Referrer-Policy origin\n}\nsite.example {\n header {\n  X-Frame-Options DENY\n  -Server\n }\n header /admin/* Referrer-Policy origin\n}`,
    `${FRAME}=DENY :6`,
  ],
  "public/_headers": [
    "/*\n  # a comment\n  X-Frame-Options: DENY\n/admin/*\n  Referrer-Policy: origin",
    `${FRAME}=DENY :3`,
  ],
  "vercel.json": [
    '{"headers": [\n{"source": "/(.*)", "headers": [{"key": "X-Frame-Options", "value": "DENY"}]},\n{"source": "/a", "headers": [{"key": "Referrer-Policy", "value": "origin"}]}]}',
    `${FRAME}=DENY :2`,
  ],
  "netlify.toml": [
    '[[headers]]\nfor = "/*"\n[headers.values]\nX-Frame-Options = "DENY"\nCache-Control = "no-store"',
    `${FRAME}=DENY :4`,
  ],
  "redis.conf": [
    "port 7000\nbind 127.0.0.1 -::1\n# requirepass x",
    "port:7000 exposure=loopback :2",
    "port:7000 service=redis :2",
  ],
};

for (const [path, [text, ...expected]] of Object.entries(CASES)) {
  Deno.test(`${path} is read, however it was saved`, async () => {
    for (const content of [text, utf16(text.replaceAll("\n", "\r\n"))]) {
      deepEqual(await asserted({ [path]: content }), expected.map((said) => said.replace(/ :(\d+)$/, ` ${path}:$1`)));
    }
  });
}

Deno.test("Compose decides who reaches a port, and examples decide nothing", async () => {
  const compose = (binding) => `services: {web: {ports: ["${binding}"]}}`;
  deepEqual(
    await asserted({
      "compose.yaml": compose("127.0.0.1:80:80"),
      "nginx.conf": "server { listen 80; }",
      "examples/compose.yaml": compose("80:80"),
    }),
    ["port:80 exposure=loopback compose.yaml:1"],
  );
});
