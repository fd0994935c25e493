/** The longest name that DNS can hold. */
export const MAX_NAME_LENGTH = 253;

/** Whether a host, as a URL parser spells it but without brackets, is an IP address. */
export function isAddress(host: string): boolean {
  return host.includes(":") || /^[\d.]+$/.test(host);
}

/** A host and a port, as URLs and grants spell them. */
export function withPort(host: string, port: number): string {
  return host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`;
}
