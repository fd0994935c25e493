import type { Probe } from "./probe.ts";

export const memcached: Probe = {
  question: () => "version\r\n",
  read(heard) {
    const text = heard.toString("latin1");
    const named = { service: "memcached", product: "Memcached" };
    if (text.startsWith("CLIENT_ERROR unauthenticated")) return { ...named, auth: "required" };
    const version = /^VERSION (\d[\w.-]{0,40}).*\r\n/.exec(text)?.[1];
    return version === undefined ? undefined : { ...named, version, auth: "none" };
  },
};
