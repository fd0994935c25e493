import { scratch } from "./scratch.ts";

const DAY_MS = 86_400_000;
const CONFIG = `[ca]
default_ca = own
[own]
database = index.txt
new_certs_dir = .
rand_serial = yes
unique_subject = no
copy_extensions = copy
policy = any
[any]
commonName = supplied
`;

/** A certificate authority made by openssl, which a run trusts when it gets `env`. Declare it with `using`. */
export function authority() {
  const folder = scratch({ "ca.conf": CONFIG, "index.txt": "" });
  const openssl = (line) => {
    const { success, stderr } = new Deno.Command("openssl", { args: line.split(" "), cwd: folder.root }).outputSync();
    if (!success) throw new Error(`openssl ${line} failed: ${new TextDecoder().decode(stderr)}`);
  };
  const curve = "ec -pkeyopt ec_paramgen_curve:P-256";
  const inDays = (days) => new Date(Date.now() + days * DAY_MS).toISOString().replace(/[-:T]|\.\d+/g, "");
  openssl(`req -x509 -newkey ${curve} -nodes -keyout ca.key -out ca.pem -subj /CN=Test-CA -days 400`);
  let issued = 0;
  return {
    env: { DENO_CERT: folder.path("ca.pem") },
    /** `from` and `days` count from now, and may be negative. */
    issue({ names = "DNS:localhost,IP:127.0.0.1", from = -30, days = 90, key = curve, selfSigned = false } = {}) {
      const name = `leaf${++issued}`;
      const subject = `-subj /CN=${name} -addext subjectAltName=${names}`;
      openssl(`req -newkey ${key} -nodes -keyout ${name}.key -out ${name}.csr ${subject}`);
      const signer = selfSigned ? `-selfsign -keyfile ${name}.key` : "-cert ca.pem -keyfile ca.key";
      const dates = `-startdate ${inDays(from)} -enddate ${inDays(days)}`;
      openssl(`ca -batch -notext -config ca.conf -md sha256 ${signer} ${dates} -in ${name}.csr -out ${name}.pem`);
      return { certFile: folder.path(`${name}.pem`), keyFile: folder.path(`${name}.key`) };
    },
    [Symbol.dispose]: folder[Symbol.dispose],
  };
}
