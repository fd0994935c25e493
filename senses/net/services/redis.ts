import type { Probe } from "./probe.ts";

/** These come only after the server has let the client in. */
const SERVED = /^(\+PONG|-(LOADING|BUSY|MASTERDOWN|MISCONF) .*)\r\n/;
/** DENIED is protected mode, which turns away every client from another machine. */
const TURNED_AWAY = /^-(NOAUTH|NOPERM|DENIED|ERR operation not permitted).*\r\n/;

export const redis: Probe = {
  question: () => "PING\r\n",
  read(heard) {
    const text = heard.toString("latin1");
    if (SERVED.test(text)) return { service: "redis", product: "Redis", auth: "none" };
    if (text.startsWith("-ERR max number of clients")) return { service: "redis", product: "Redis" };
    return TURNED_AWAY.test(text) ? { service: "redis", product: "Redis", auth: "required" } : undefined;
  },
  followUp: {
    send: "INFO server\r\n",
    read(heard) {
      const text = heard.toString("latin1");
      const version = /^redis_version:([\w.-]{1,40})\r\n/m.exec(text)?.[1];
      return version !== undefined || !text.startsWith("$") ? { version } : undefined;
    },
  },
};
