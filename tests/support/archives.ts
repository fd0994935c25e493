import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js/lib/zip-core-native.js";
import { packTar } from "modern-tar";
import { loopback } from "./server.ts";

const bytesOf = (content) =>
  content instanceof Uint8Array
    ? content
    : new TextEncoder().encode(typeof content === "string" ? content : JSON.stringify(content, null, 2));

const hashOf = (algorithm, bytes, encoding = "hex") => createHash(algorithm).update(bytes).digest(encoding);

/** A gzipped tar of `files` under `package/`, and then of entries with the raw `headers` given. */
export async function tarball(files, headers = []) {
  const entries = Object.entries(files).map(([name, content]) => {
    const body = bytesOf(content);
    return { header: { name: `package/${name}`, size: body.length, mtime: new Date(0) }, body };
  });
  return gzipSync(await packTar([...entries, ...headers.map((header) => ({ header: { size: 0, ...header } }))]));
}

/** A zip of `files`. `modes` gives some of them a Unix mode, such as a link's. */
export async function zip(files, modes = {}) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, filenameValidation: "tolerant" });
  for (const [name, content] of Object.entries(files)) {
    const options = name in modes ? { externalFileAttributes: (modes[name] << 16) >>> 0 } : {};
    await writer.add(name, new Uint8ArrayReader(bytesOf(content)), options);
  }
  return writer.close();
}

/**
 * A loopback registry for npm and PyPI that serves real archives, and knows of no advisory. Declare it with
 * `await using`, and pass its `env` to the command line.
 */
export function archiveRegistry() {
  const routes = new Map();
  const server = loopback(async (request) => {
    const path = decodeURIComponent(new URL(request.url).pathname);
    if (path === "/v1/querybatch") return Response.json({ results: (await request.json()).queries.map(() => ({})) });
    if (path === "/v1/query") return Response.json({});
    const found = routes.get(path);
    if (typeof found === "function") return found(request);
    if (found instanceof Uint8Array) return new Response(Buffer.from(found));
    return Response.json(found ?? {}, { status: found ? 200 : 404 });
  });
  const published = "2020-01-01T00:00:00.000Z";
  const services = ["NPM", "PYPI", "OSV", "DEPSDEV"].map((service) => [`VOYAGER_${service}_URL`, server.url]);

  return {
    ...server,
    routes,
    env: Object.fromEntries(services),

    /** Publishes to npm, and gives the version's `dist`, which a test may then spoil. */
    async publish(manifest, files = { "index.js": "" }, headers = []) {
      const { name, version } = manifest = { version: "1.0.0", license: "MIT", ...manifest };
      const bytes = await tarball({ "package.json": manifest, ...files }, headers);
      const path = `/${name}/-/${version}.tgz`;
      const dist = { tarball: server.url + path, integrity: `sha512-${hashOf("sha512", bytes, "base64")}` };
      const packument = routes.get(`/${name}`) ?? { name, maintainers: [], versions: {}, time: { created: published } };
      packument.versions[version] = { ...manifest, dist };
      packument.time[version] = published;
      packument["dist-tags"] = { latest: version };
      routes.set(`/${name}`, packument).set(path, bytes);
      return dist;
    },

    /** Publishes a wheel to PyPI, or with `sdist` a source archive. */
    async upload({ name, version = "1.0", requires = [], sdist = false }, files) {
      const stem = `${name.replaceAll("-", "_")}-${version}`;
      const metadata = [`Name: ${name}`, ...requires.map((line) => `Requires-Dist: ${line}`)].join("\n");
      const record = Object.keys(files).map((path) => `${path},,\n`).join("");
      const filename = sdist ? `${stem}.tar.gz` : `${stem}-py3-none-any.whl`;
      const bytes =
        await (sdist
          ? tarball({ ...files, "PKG-INFO": metadata })
          : zip({ ...files, [`${stem}.dist-info/METADATA`]: metadata, [`${stem}.dist-info/RECORD`]: record }));
      const info = { name, version, license: "MIT", requires_dist: requires };
      const digests = { sha256: hashOf("sha256", bytes) };
      const file = { filename, url: `${server.url}/files/${filename}`, digests, upload_time_iso_8601: published };
      const releases = { ...routes.get(`/pypi/${name}/json`)?.releases, [version]: [file] };
      routes.set(`/pypi/${name}/json`, { info, releases }).set(`/pypi/${name}/${version}/json`, { info });
      routes.set(`/simple/${name}/`, { name }).set(`/files/${filename}`, bytes);
    },
  };
}
