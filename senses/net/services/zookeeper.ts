import type { Probe } from "./probe.ts";

export const zookeeper: Probe = {
  question: () => "srvr",
  read(heard) {
    const version = /^Zookeeper version: ([\d.]{1,20})[^\d.]/.exec(heard.toString("latin1"))?.[1];
    return version === undefined ? undefined : { service: "zookeeper", product: "ZooKeeper", version };
  },
};
