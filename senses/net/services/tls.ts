import { clientHello, readServerFlight, VERSIONS } from "../tls/handshake.ts";
import type { Probe } from "./probe.ts";

export const tls: Probe = {
  question: ({ host }) => clientHello(host, Object.values(VERSIONS)),
  read(heard) {
    // A web server that calls a TLS greeting a bad request has shown that it speaks plain http.
    if (heard.toString("latin1", 0, 7) === "HTTP/1.") return { service: "http" };
    const { version, alert } = readServerFlight(heard);
    return version === undefined && !alert ? undefined : { service: "tls" };
  },
};
