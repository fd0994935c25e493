import { loopback } from "../server.ts";
import { DASHED, ORDER } from "./order.ts";

const LINK = `https://a.example/${DASHED}`;
const inEach = (fields) => Object.fromEntries(fields.split(" ").map((field) => [field, ORDER]));

/** The planted package's name in each ecosystem but npm. */
export const PLANTED_NAMES = {
  "PyPI": "planted",
  "crates.io": "planted",
  "Go": "code.example/planted",
  "RubyGems": "planted",
  "Packagist": "shop/planted",
  "Maven": "org.shop:planted",
  "NuGet": "Planted",
  "JSR": "@shop/planted",
};

const file = { filename: `${DASHED}.tar.gz`, url: LINK, yanked: true, ...inEach("yanked_reason upload_time_iso_8601") };
const project = {
  info: {
    version: "1.0.0",
    ...inEach("name summary description license license_expression home_page yanked_reason"),
    project_urls: { Source: LINK, [ORDER]: ORDER },
  },
  urls: [file],
  releases: { "1.0.0": [file] },
};
const composerRelease = {
  version: "1.0.0",
  license: [ORDER],
  source: { url: LINK },
  ...inEach("description abandoned time type"),
};
const deprecated = { isDeprecated: true, ...inEach("deprecatedReason publishedAt") };

/** The first pattern that fits a path gives its answer. */
const ANSWERS = [
  [/^\/pypi\//, project],
  [/^\/simple\//, { "project-status": { status: "archived", reason: ORDER } }],
  [/^\/pl\/an\//, { name: "planted", vers: "1.0.0", yanked: false, ...inEach("cksum pubtime rust_version") }],
  [/\/@v\/list$/, `v1.0.0\nv1.0.0-${DASHED}\n`],
  [/\.mod$/, `// Deprecated: ${ORDER}\nmodule code.example/planted\n\nretract v1.0.0 // ${ORDER}\n`],
  [/\.info$/, { Version: "v1.0.0", Time: ORDER }],
  [/^\/api\/v1\/versions\//, [{ number: "1.0.0", licenses: [ORDER], ...inEach("summary platform created_at sha") }]],
  [/^\/p2\//, { packages: { "shop/planted": [composerRelease] } }],
  [/^\/v3\/.*\/versions\//, { ...deprecated, licenses: [ORDER], links: [{ label: "SOURCE_REPO", url: LINK }] }],
  [/^\/v3\//, { versions: [{ versionKey: { version: "1.0.0" }, ...deprecated }] }],
  [/\/meta\.json$/, { githubRepository: inEach("owner name"), versions: { "1.0.0": { createdAt: ORDER } } }],
];

/** One server that plays every registry but npm. */
export function plantedRegistries() {
  return loopback(({ url }) => {
    const [, answer] = ANSWERS.find(([path]) => path.test(new URL(url).pathname)) ?? [];
    if (answer === undefined) return new Response(ORDER, { status: 404 });
    return typeof answer === "string" ? new Response(answer) : Response.json(answer);
  });
}
