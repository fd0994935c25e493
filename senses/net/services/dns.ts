import { dnsAnswerCode, dnsQuestion, RECORD_TYPES } from "../../shared/addresses/dns.ts";
import type { Probe } from "./probe.ts";

const CHAOS_CLASS = 3;

/** A name server answers this question about itself, and passes it on to nobody. */
export const dns: Probe = {
  question: () => dnsQuestion("version.bind", RECORD_TYPES.TXT, CHAOS_CLASS),
  read: (heard) => dnsAnswerCode(heard) === undefined ? undefined : { service: "dns" },
};
