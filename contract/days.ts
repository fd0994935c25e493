export const DAY_MS = 86_400_000;

/** Whole days since an ISO time; 0 for one that is yet to come. */
export function daysSince(time: string): number {
  return Math.max(0, Math.floor((Date.now() - Date.parse(time)) / DAY_MS));
}
