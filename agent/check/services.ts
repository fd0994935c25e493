import type { Ecosystem } from "../../contract/ecosystem.ts";
import { quote } from "../../contract/untrusted/mod.ts";
import type { Query } from "../../senses/packages/registries/declaration.ts";
import type { Address } from "../../senses/shared/service.ts";
import { goPrivacy } from "../deps/privacy/go.ts";
import { Refusal } from "../refusal.ts";
import { serviceUrl, setting } from "../settings.ts";
import { npmAccess, splitCredential } from "./npm_access.ts";
import type { Wanted } from "./query.ts";

export { npmAccess };

type Row = [service: string, usual: string];

const DEPS_DEV: Row = ["DEPSDEV", "https://api.deps.dev"];

/** Each address can be changed by `VOYAGER_<SERVICE>_URL`. */
const REGISTRIES: Record<Exclude<Ecosystem, "npm">, Row> = {
  "PyPI": ["PYPI", "https://pypi.org"],
  "crates.io": ["CRATES", "https://index.crates.io"],
  "Go": ["GO", "https://proxy.golang.org"],
  "RubyGems": ["RUBYGEMS", "https://rubygems.org"],
  "Packagist": ["PACKAGIST", "https://repo.packagist.org"],
  "Maven": DEPS_DEV,
  "NuGet": DEPS_DEV,
  "JSR": ["JSR", "https://jsr.io"],
};

/** A query with the services that may hear of it. A private one is for its own registry alone. */
export interface Routed extends Query {
  isPrivate: boolean;
}

export function registryAddress(ecosystem: Exclude<Ecosystem, "npm">): Address {
  return splitCredential(serviceUrl(...REGISTRIES[ecosystem]));
}

/** Throws a {@link Refusal} when there is no service that the query may be sent to. */
export function route(query: Wanted): Routed {
  const { ecosystem, name } = query;
  if (ecosystem === "npm") {
    const { isPrivate, ...registry } = npmAccess(name);
    return { ...query, registry, isPrivate };
  }
  if (ecosystem === "Go" && goPrivacy()(name)) {
    throw new Refusal(
      `${quote(name)} is private by GOPRIVATE or a setting like it, so it was named to no public service.`,
    );
  }
  const registry = registryAddress(ecosystem);
  // A registry of the user's own may hold names that deps.dev should not hear.
  const mayAskDepsDev = registry.url === REGISTRIES[ecosystem][1] || setting("VOYAGER_DEPSDEV_URL");
  const lacksLicenses = ecosystem === "Go" || ecosystem === "crates.io";
  const depsDev = lacksLicenses && mayAskDepsDev ? splitCredential(serviceUrl(...DEPS_DEV)) : undefined;
  return { ...query, registry, depsDev, isPrivate: false };
}
