import { type Assertion, headerSubject, portSubject, type Property } from "../../../contract/assertion.ts";
import { SECURITY_HEADERS } from "../../shared/web/headers.ts";
import type { Repo } from "../repo.ts";
import type { Entry } from "../tree.ts";

/** Reads what one kind of file says about the ports and headers of the running system. */
export interface DeploymentReader {
  wants(file: Entry): boolean;
  /** It gets all the files that it wants at once, since one may include another. */
  read(repo: Repo, paths: string[]): Assertion[] | Promise<Assertion[]>;
}

/** The `read` for a kind of file that stands alone. */
export function oneByOne(
  read: (repo: Repo, path: string) => Assertion[] | Promise<Assertion[]>,
): DeploymentReader["read"] {
  return async (repo, paths) => (await Promise.all(paths.map((path) => read(repo, path)))).flat();
}

/** Only the headers that the browser sense reports can be compared. */
export function header(name: string, value: string, at: string): Assertion[] {
  return SECURITY_HEADERS.includes(name.toLowerCase())
    ? [{ subject: headerSubject(name), property: "value", value: value.trim(), at }]
    : [];
}

export function port(number: number, facts: Partial<Record<Property, string>>, at: string): Assertion[] {
  if (!Number.isInteger(number) || number < 1 || number > 65535) return [];
  return (Object.entries(facts) as [Property, string | undefined][])
    .flatMap(([property, value]) => value === undefined ? [] : [{ subject: portSubject(number), property, value, at }]);
}

/** No address means every address. */
export function exposureOf(address: string | undefined): "loopback" | "public" {
  return /^(localhost|127(\.\d+){3}|\[?::1\]?)$/i.test(address ?? "") ? "loopback" : "public";
}

/** Whether a hosting rule's path pattern covers every page, so that any observed page must have its headers. */
export function coversEveryPage(pattern: unknown): boolean {
  return typeof pattern === "string" && /^\/(\*\*?|\(\.\*\)\??|:\w+\*|:\w+\(\.\*\))$/.test(pattern.trim());
}

/** The file of a place that is spelled `file:line`. */
export function fileOf(at: string): string {
  return at.slice(0, at.lastIndexOf(":"));
}
