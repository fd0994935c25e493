import { count } from "../../../contract/words.ts";
import type { Reading } from "./schema.ts";
import type { Sources } from "./source/scan.ts";

/** Enough that recent change, which the agent adds, can still lift a file into the first few. */
const MOST_READINGS = 100;

const FIRST_ENTRY_WEIGHT = 8;
const OTHER_ENTRY_WEIGHT = 3;
const USED_BY_ENTRY_WEIGHT = 1.5;
const IMPORT_WEIGHT = 4;

/** A file smaller than this has little to teach, however many import it. */
const TELLING_BYTES = 8000;

/** Ranks the source by entry points, by how many files use each, and by the goal. */
export function rankReadings(sources: Sources, entrypoints: readonly string[]): Reading[] {
  const { sizes, importers, goal } = sources;
  const mostImporters = sizes.keys().reduce((most, path) => Math.max(most, importers.of(path)), 1);
  const usedByEntry = new Set(entrypoints.slice(0, 2).flatMap((path) => importers.usedBy(path)));
  const readings = Array.from(new Set([...entrypoints, ...sizes.keys()]), (path): Reading => {
    const [place, users, match] = [entrypoints.indexOf(path), importers.of(path), goal.match(path)];
    const substance = Math.min(1, 0.3 + (sizes.get(path) ?? 0) / TELLING_BYTES);
    const standing = (place > 0 ? OTHER_ENTRY_WEIGHT / Math.sqrt(place) : 0) +
      (usedByEntry.has(path) ? USED_BY_ENTRY_WEIGHT : 0) + IMPORT_WEIGHT * Math.sqrt(users / mostImporters);
    return {
      path,
      score: match.score + (place === 0 ? FIRST_ENTRY_WEIGHT : 0) + substance * (0.1 + standing),
      reasons: [
        ...(match.words.length > 0 ? [`matches the goal (${match.words.join(", ")})`] : []),
        ...(place >= 0 ? ["entry point"] : []),
        ...(users > 0 ? [`used by ${count(users, "file")}`] : []),
      ],
    };
  });
  return readings.sort((a, b) => b.score - a.score).slice(0, MOST_READINGS)
    .map((reading) => reading.reasons.length > 0 ? reading : { ...reading, reasons: ["source"] });
}
