import type { Capability } from "../schema.ts";

/** What one source file is able to do. */
export class Reading {
  /** The first site of each capability. */
  readonly sites = new Map<Capability, { offset: number; what: string }>();
  /** The modules that it loads, as paths relative to its folder or, with a leading slash, to the package. */
  readonly loads = new Set<string>();
  /** Why it was not read to its end. */
  problem?: string;
  /** Whether offsets hold in the file as it was written. */
  keepsLines = true;

  note(capability: Capability, offset: number, what: string): void {
    if (!this.sites.has(capability)) this.sites.set(capability, { offset, what });
  }

  /** Notes the capability that a table gives to a name, if any. */
  noteFrom(table: readonly [Capability, RegExp][], name: string, offset: number): void {
    const [capability] = table.find(([, pattern]) => pattern.test(name)) ?? [];
    if (capability) this.note(capability, offset, name);
  }
}
