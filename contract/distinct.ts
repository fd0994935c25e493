/** One item for each key, in the order in which the keys first appear. Of several, the last is kept. */
export function distinct<T>(items: readonly T[], keyOf: (item: T) => string = JSON.stringify): T[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

/** The same, but of several the first is kept. */
export function firstOfEach<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  return Array.from(Map.groupBy(items, keyOf).values(), ([first]) => first);
}
