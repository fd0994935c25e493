import type { Buffer } from "node:buffer";
import type { Identity } from "../schema.ts";

const BANNER_LIMIT = 255;
const MOST_BYTES_IN_A_CHARACTER = 4;
const MYSQL_HANDSHAKE = 10;
const MYSQL_ERROR = 0xff;
const TELNET_COMMAND = 0xff;
const TELNET_OPTION_VERBS = [0xfb, 0xfc, 0xfd, 0xfe];

/** Services that are known by their first line. */
const FIRST_LINES: [service: string, line: RegExp][] = [
  ["smtp", /^220[ -].*(SMTP|Postfix|Exim|Sendmail)/i],
  ["ftp", /^220[ -].*(FTP|FileZilla)/i],
  ["pop3", /^\+OK .*(POP|Dovecot|ready)/i],
  ["imap", /^\* (OK|PREAUTH) /],
  ["vnc", /^RFB \d{3}\.\d{3}$/],
  ["rsync", /^@RSYNCD: /],
];

/** Knows a service that speaks first. Gives `undefined` until its greeting is whole. */
export function readGreeting(heard: Buffer): Identity | undefined {
  const text = heard.toString("latin1");
  const line = /^(.*)\r?\n/.exec(text)?.[1] ?? "";
  const service = FIRST_LINES.find(([, form]) => form.test(line))?.[0];
  if (service) return { service, banner: bannerOf(heard) };
  return ssh(text) ?? nats(line) ?? mysql(heard) ?? telnet(heard);
}

/** The first line of an answer, if it is text. */
export function bannerOf(heard: Buffer): string | undefined {
  const start = heard.toString("utf8", 0, BANNER_LIMIT * MOST_BYTES_IN_A_CHARACTER);
  const line = Array.from(start.split(/[\r\n]/)[0]).slice(0, BANNER_LIMIT).join("").trim();
  return line === "" || /[^\P{Cc}\t]|\ufffd./u.test(line) ? undefined : line;
}

/** Other lines may come before the one that names the protocol. */
function ssh(text: string): Identity | undefined {
  const banner = /^(SSH-[12]\.\d{1,2}-\S+(?: .*)?)\r?\n/m.exec(text)?.[1].slice(0, BANNER_LIMIT);
  if (banner === undefined) return undefined;
  const software = banner.split(" ")[0].replace(/^SSH-[\d.]+-/, "");
  const [, product = software, version] = /^(.+?)[_-]v?(\d.*)$/.exec(software) ?? [];
  return { service: "ssh", product, version, banner };
}

function nats(line: string): Identity | undefined {
  if (!line.startsWith("INFO {") || !line.includes('"server_id"')) return undefined;
  const version = /"version":"([\w.-]{1,40})"/.exec(line)?.[1];
  return {
    service: "nats",
    product: "NATS",
    version,
    auth: /"(auth_required|tls_verify)":true/.test(line) ? "required" : "none",
  };
}

function mysql(heard: Buffer): Identity | undefined {
  const isOnePacket = heard.length > 5 && heard.readUInt32LE(0) === heard.length - 4;
  if (!isOnePacket) return undefined;
  const text = heard.toString("latin1", 5);
  const product = text.includes("MariaDB") ? "MariaDB" : "MySQL";
  if (heard[4] === MYSQL_ERROR) return text.includes(product) ? { service: "mysql", product } : undefined;
  // MariaDB puts 5.5.5 before its own version, for the sake of old replicas.
  const version = /^(?:5\.5\.5-)?(\d+\.\d+\.\d+)/.exec(text)?.[1];
  return heard[4] === MYSQL_HANDSHAKE && version ? { service: "mysql", product, version } : undefined;
}

function telnet(heard: Buffer): Identity | undefined {
  return heard[0] === TELNET_COMMAND && TELNET_OPTION_VERBS.includes(heard[1]) ? { service: "telnet" } : undefined;
}
