import distance from "damerau-levenshtein";
import { canonicalName, type Ecosystem } from "../../../contract/ecosystem.ts";
import { popularNames, PYTHON_IMPORTS } from "./popular.ts";

interface Popular {
  name: string;
  shape: string;
}

/** Among shorter names, nearly every one is a slip away from another. */
const SHORTEST_IMITATED = 5;
const SHORTEST_WITH_TWO_SLIPS = 7;
const LONGEST_COMPARED = 100;

const lists = new Map<Ecosystem, Promise<Popular[]>>();

/** The popular name that `name` passes for. A name on the list passes for none. */
export async function imitatedName(ecosystem: Ecosystem, name: string): Promise<string | undefined> {
  const popular = await listOf(ecosystem);
  const canonical = canonicalName(ecosystem, name);
  if (popular.some((known) => canonicalName(ecosystem, known.name) === canonical)) return undefined;
  // Only one owner can publish under a scope, a vendor or a group, and nobody imitates themselves.
  const others = popular.filter((known) => ownerOf(name) === "" || !known.name.startsWith(ownerOf(name)));
  return nearest(shapeOf(name), others, name.length >= SHORTEST_IMITATED ? 1 : 0);
}

/** The popular name that was probably meant by one that is not in the registry. */
export async function meantName(ecosystem: Ecosystem, name: string): Promise<string | undefined> {
  const project = ecosystem === "PyPI" ? PYTHON_IMPORTS.get(name.toLowerCase()) : undefined;
  if (project) return project;
  const isAscii = /^[ -~]*$/.test(name);
  const shape = shapeOf(isAscii ? name : (await import("unhomoglyph")).default(name));
  const others = (await listOf(ecosystem)).filter((known) => known.name !== name);
  return nearest(shape, others, name.length >= SHORTEST_WITH_TWO_SLIPS ? 2 : 1);
}

function listOf(ecosystem: Ecosystem): Promise<Popular[]> {
  if (!lists.has(ecosystem)) {
    lists.set(
      ecosystem,
      popularNames(ecosystem).then((names) => names.map((name) => ({ name, shape: shapeOf(name) }))),
    );
  }
  return lists.get(ecosystem)!;
}

/** The same for names that the eye takes for one: it drops case and separators, and joins `0` with `o` and `rn` with `m`. */
function shapeOf(name: string): string {
  return name.toLowerCase().replace(/[-_.@/]/g, "").replaceAll("0", "o").replaceAll("1", "l").replaceAll("rn", "m");
}

function ownerOf(name: string): string {
  return name.slice(0, Math.max(name.lastIndexOf("/"), name.lastIndexOf(":")) + 1);
}

/** Of those with the fewest slips, the most popular. */
function nearest(shape: string, popular: readonly Popular[], mostSlips: number): string | undefined {
  if (shape.length > LONGEST_COMPARED) return undefined;
  let best: string | undefined;
  let allowed = mostSlips;
  for (const known of popular) {
    if (Math.abs(known.shape.length - shape.length) > allowed) continue;
    // Cheap, and true of any single slip: one end of the name is untouched.
    if (known.shape[0] !== shape[0] && known.shape.at(-1) !== shape.at(-1)) continue;
    const { steps } = distance(shape, known.shape);
    if (steps <= allowed) [best, allowed] = [known.name, steps - 1];
  }
  return best;
}
