import type { Gap } from "../../contract/sighting.ts";
import { count, grouped } from "../../contract/words.ts";
import { someOf } from "../../senses/shared/some_of.ts";
import type { Examination, Examined } from "./examine.ts";
import { type Item, labelOf } from "./inventory.ts";

const HOW_TO_NAME_A_MIRROR =
  "If that registry mirrors the public one, make it your default, as with NPM_CONFIG_REGISTRY.";

/** Names every kind of package that went unchecked, or was checked only as it would resolve. */
export function gapsOf({ results, gaps }: Examination, offline: boolean): Gap[] {
  const unchecked = results.filter(({ problems }) => !problems).map(({ item }) => item);
  const about = (isMeant: (item: Item) => boolean, what: string, advice = ""): string | false => {
    const names = unchecked.filter(isMeant).map(({ name }) => name);
    return names.length > 0 && `${packages(names.length)} ${what}: ${someOf(names)}.${advice && ` ${advice}`}`;
  };
  const resolved = results.filter(({ span }) => span?.picked).map(({ item: { name }, version }) =>
    labelOf({ name, version })
  );
  const details = [
    about(
      ({ standing }) => standing === "private",
      "not checked, as private (from a registry other than the public one)",
      unchecked.some(({ standing, ecosystem }) => standing === "private" && ecosystem === "npm")
        ? HOW_TO_NAME_A_MIRROR
        : "",
    ),
    about(
      ({ standing, version }) => standing === "unsure" && version !== undefined,
      "not checked, as possibly private (another registry is set beside the public one)",
      "With --osv-db they are checked on this machine.",
    ),
    about(
      ({ source }) => source === "git" || source === "url",
      "from git or a URL not checked, since advisories are about a registry's releases",
    ),
    about(
      ({ standing, version, range }) =>
        version === undefined && (standing === "unsure" || (standing === "public" && range === undefined)),
      "not checked, for lack of a version that a file fixes or a public registry could settle",
    ),
    resolved.length > 0 &&
    `${count(resolved.length, "unpinned package")} may be installed at any version in range, so vetting went by ` +
      `what an installer would pick today: ${someOf(resolved)}.`,
  ];
  return [
    ...details.filter((detail) => detail !== false).map((detail) => ({ detail, blocking: false })),
    ...unresolvedGaps(results, offline),
    ...checkGaps(results, new Set(gaps.map(({ detail }) => detail))),
  ];
}

/** An outage that hides a dependency of the product leaves no verdict. Under `--offline`, that was the user's choice. */
function unresolvedGaps(results: readonly Examined[], offline: boolean): Gap[] {
  const unresolved = results.filter(({ span }) => span?.unresolved !== undefined);
  return Array.from(Map.groupBy(unresolved, ({ span }) => span!.failed), ([failed, group]) => ({
    detail: `${count(group.length, "unpinned package")} could not be resolved, and so went unchecked: ` +
      `${someOf(group.map(({ item }) => item.name))}. ${group[0].span!.unresolved}`,
    blocking: !!failed && !offline && group.some(({ item }) => !item.dev && !item.example),
  }));
}

function checkGaps(results: readonly Examined[], told: ReadonlySet<string>): Gap[] {
  const failed = results.filter(({ check }) => check?.error !== undefined);
  if (failed.length === 0) return partlyChecked(results, told);
  const names = someOf(failed.map(({ item }) => item.name));
  return [{
    detail: `The full check of ${grouped(failed.length)} (${names}) was cut short: ${failed[0].check!.error}`,
    blocking: true,
  }];
}

function partlyChecked(results: readonly Examined[], told: ReadonlySet<string>): Gap[] {
  const open = results.flatMap(({ item: { name }, check }) =>
    (check?.claim.unknowns ?? []).filter((unknown) => !told.has(unknown)).map((unknown) => ({ name, unknown }))
  );
  if (open.length === 0) return [];
  const detail = `The full check left something open on ${someOf(open.map(({ name }) => name))}. ${open[0].unknown}`;
  return [{ detail, blocking: false }];
}

function packages(amount: number): string {
  return `${count(amount, "package")} ${amount === 1 ? "was" : "were"}`;
}
