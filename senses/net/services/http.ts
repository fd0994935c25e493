import { withPort } from "../../shared/addresses/spelling.ts";
import type { Probe } from "./probe.ts";

export const http: Probe = {
  question: ({ host, port }) =>
    `GET / HTTP/1.1\r\nHost: ${withPort(host, port)}\r\nUser-Agent: voyager-agent\r\nConnection: close\r\n\r\n`,
  read(heard) {
    const status = /^HTTP\/1\.[01] (\d{3})/.exec(heard.toString("latin1", 0, 12))?.[1];
    // Many https ports answer plain http with a 400.
    return status === undefined ? undefined : { service: "http", tentative: status === "400" };
  },
};
