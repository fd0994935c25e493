// The runtime speaks nothing older than TLS 1.2, so the first two messages of a handshake are written and read here.
import { Buffer } from "node:buffer";
import { isAddress } from "../../shared/addresses/spelling.ts";

export const VERSIONS = { "SSLv3": 0x300, "TLSv1": 0x301, "TLSv1.1": 0x302, "TLSv1.2": 0x303, "TLSv1.3": 0x304 };

const RECORD = { alert: 21, handshake: 22 };
const MESSAGE = { clientHello: 1, serverHello: 2, certificate: 11 };
const EXTENSION = { serverName: 0, groups: 10, pointFormats: 11, signatures: 13, versions: 43, keyShare: 51 };
const FATAL = 2;
const X25519 = 29;
const RANDOM_BYTES = 32;

const span = (first: number, last: number): number[] => Array.from({ length: last - first + 1 }, (_, i) => first + i);

/** Nearly every suite with a certificate, so that a refusal is of the version and not of our choice. */
const SUITES = [
  ...span(0x1301, 0x1305), // TLS 1.3
  ...span(0xcca8, 0xccaa), // ChaCha20
  ...span(0xc023, 0xc032), // Elliptic curves with SHA-2
  ...span(0xc002, 0xc014), // Elliptic curves with SHA-1
  ...span(0x009c, 0x009f), // RSA and DHE with GCM
  ...[0x0067, 0x006b, 0x0084, 0x0088, ...span(0x002f, 0x0045)], // RSA and DHE with CBC
  ...[0x0004, 0x0005, 0x000a, 0x0013, 0x0016], // RC4 and 3DES
  0x00ff, // Not a suite: says that we know secure renegotiation
];
const GROUPS = [X25519, 23, 24, 25, 30, 256, 257, 0x11ec];
const SIGNATURES = [0x403, 0x503, 0x603, ...span(0x804, 0x80b), 0x401, 0x501, 0x601, 0x201, 0x203];

const pair = (value: number): number[] => [value >> 8, value & 0xff];
const random = (): number[] => Array.from(crypto.getRandomValues(new Uint8Array(RANDOM_BYTES)));

/** Puts the length before `bytes`, in `width` bytes. */
function sized(width: number, bytes: number[]): number[] {
  return [...[0, ...pair(bytes.length)].slice(-width), ...bytes];
}

export function clientHello(host: string, versions: number[]): Uint8Array {
  const newest = Math.max(...versions);
  const extensions: [type: number, applies: boolean, body: number[]][] = [
    [EXTENSION.serverName, !isAddress(host), sized(2, [0, ...sized(2, Array.from(Buffer.from(host)))])],
    [EXTENSION.groups, true, sized(2, GROUPS.flatMap(pair))],
    [EXTENSION.pointFormats, true, sized(1, [0])],
    [EXTENSION.signatures, newest >= VERSIONS["TLSv1.2"], sized(2, SIGNATURES.flatMap(pair))],
    [EXTENSION.versions, newest >= VERSIONS["TLSv1.3"], sized(1, versions.toReversed().flatMap(pair))],
    [EXTENSION.keyShare, newest >= VERSIONS["TLSv1.3"], sized(2, [...pair(X25519), ...sized(2, random())])],
  ];
  const [noSession, noCompression] = [sized(1, []), sized(1, [0])];
  const hello = [
    ...pair(Math.min(newest, VERSIONS["TLSv1.2"])),
    ...random(),
    ...noSession,
    ...sized(2, SUITES.flatMap(pair)),
    ...noCompression,
    ...sized(2, extensions.flatMap(([type, applies, body]) => applies ? [...pair(type), ...sized(2, body)] : [])),
  ];
  const recordVersion = pair(Math.min(newest, VERSIONS["TLSv1"]));
  return Uint8Array.from([RECORD.handshake, ...recordVersion, ...sized(2, [MESSAGE.clientHello, ...sized(3, hello)])]);
}

/** What has arrived of a server's answer. */
interface ServerFlight {
  /** Whether it ended the handshake. */
  alert: boolean;
  version?: number;
  /** Its certificates in DER, which TLS before 1.3 sends in the clear. */
  chain?: Uint8Array[];
}

export function readServerFlight(heard: Buffer): ServerFlight {
  const records = heard[1] === 3 ? itemsOf(heard, 3, 2) : [];
  const handshake = Buffer.concat(records.filter(({ tag }) => tag[0] === RECORD.handshake).map(({ body }) => body));
  const messages = itemsOf(handshake, 1, 3);
  const [hello, certificates] = [MESSAGE.serverHello, MESSAGE.certificate]
    .map((type) => messages.find(({ tag }) => tag[0] === type)?.body);
  return {
    alert: records.some(({ tag, body }) => tag[0] === RECORD.alert && body[0] === FATAL),
    version: hello && versionOf(hello),
    chain: certificates && itemsOf(certificates.subarray(3), 0, 3).map(({ body }) => body),
  };
}

/** TLS 1.3 poses as 1.2, and names itself in an extension. */
function versionOf(hello: Buffer): number | undefined {
  const sessionStart = 2 + RANDOM_BYTES;
  if (hello.length <= sessionStart) return undefined;
  const [suite, compression, extensionsLength] = [2, 1, 2];
  const extensions = hello.subarray(sessionStart + 1 + hello[sessionStart] + suite + compression + extensionsLength);
  const chosen = itemsOf(extensions, 2, 2).find(({ tag }) => tag.readUInt16BE() === EXTENSION.versions)?.body;
  return (chosen?.length === 2 ? chosen : hello).readUInt16BE();
}

/** Splits bytes into the whole items that they hold, each a tag, a length and a body. */
function itemsOf(bytes: Buffer, tagWidth: number, lengthWidth: number): { tag: Buffer; body: Buffer }[] {
  const items = [];
  for (let start = 0; start + tagWidth + lengthWidth <= bytes.length;) {
    const bodyStart = start + tagWidth + lengthWidth;
    const end = bodyStart + bytes.readUIntBE(start + tagWidth, lengthWidth);
    if (end > bytes.length) break;
    items.push({ tag: bytes.subarray(start, start + tagWidth), body: bytes.subarray(bodyStart, end) });
    start = end;
  }
  return items;
}
