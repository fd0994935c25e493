import type { Fact } from "../fact.ts";
import { isWithin, nameOf } from "../paths.ts";
import type { Site } from "../projects/site.ts";

/** The programs in a module's own source, or else its central class. */
export function jvmEntries(site: Site, name: Fact | undefined): Fact[] {
  const programs = site.mains("Java", "Kotlin").filter(({ value }) => isWithin(site.path("src"), value));
  return programs.length > 0 ? programs : site.namesake(name?.value ?? nameOf(site.folder));
}
