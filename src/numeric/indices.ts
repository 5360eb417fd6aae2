/** The whole numbers below `count`. */
export function indicesBelow(count: number): number[] {
  return Array.from({ length: count }, (_, i) => i);
}

/** The indices that share each key, in order of first appearance. */
export function groupIndices(
  indices: Iterable<number>,
  keyOf: (index: number) => string | number,
): number[][] {
  const groups = new Map<string | number, number[]>();
  for (const index of indices) {
    const key = keyOf(index);
    const group = groups.get(key);
    if (group) group.push(index);
    else groups.set(key, [index]);
  }
  return [...groups.values()];
}

/** At most `most` indices, evenly spread below `count`. */
export function spreadOver(count: number, most: number): number[] {
  const length = Math.min(count, most);
  return Array.from({ length }, (_, i) => Math.floor(((i + 0.5) * count) / length));
}

/** The first index from `from` up to `to` whose value is at least `value`, among rising values. */
export function firstAtLeast(
  values: ArrayLike<number>,
  value: number,
  from = 0,
  to = values.length,
): number {
  while (from < to) {
    const middle = (from + to) >>> 1;
    if (values[middle] < value) from = middle + 1;
    else to = middle;
  }
  return from;
}
