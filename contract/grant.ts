/** All that one run of a sense may touch. */
export interface Grant {
  /** Real, absolute paths of files or folders. */
  read: string[];
  /** Real, absolute paths of folders that exist. */
  write: string[];
  /** `host:port`, `[IPv6]:port`, or a bare name for a look-up. */
  net: string[];
}

/** A layer of confinement around a sense. */
export type Wall = "deno" | "bubblewrap" | "podman" | "docker";

/** How a sense was really launched. The agent writes it; the sense has no say. */
export interface Receipt {
  /** The child's permission arguments. */
  flags: string[];
  /** The layers that confined it. */
  walls: Wall[];
}

/** The receipt for a look that took several processes: every flag given to any, and the walls that held all. */
export function mergeReceipts(given: readonly (Receipt | undefined)[]): Receipt | undefined {
  const receipts = given.filter((receipt) => receipt !== undefined);
  if (receipts.length === 0) return undefined;
  return {
    flags: [...new Set(receipts.flatMap((receipt) => receipt.flags))],
    walls: receipts[0].walls.filter((wall) => receipts.every((receipt) => receipt.walls.includes(wall))),
  };
}
