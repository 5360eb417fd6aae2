/**
 * The value that would stand at index `rank` if `values` were sorted. It reorders them, leaving
 * nothing larger before that index and nothing smaller after it.
 */
export function selectRank(values: Float32Array | Float64Array, rank: number, from = 0): number {
  for (let low = from, high = values.length - 1; low < high;) {
    const pivot = values[rank];
    let [i, j] = [low, high];
    while (i <= j) {
      while (values[i] < pivot) i++;
      while (values[j] > pivot) j--;
      if (i > j) break;
      const held = values[i];
      values[i++] = values[j];
      values[j--] = held;
    }
    if (j < rank) low = i;
    if (rank < i) high = j;
  }
  return values[rank];
}

/** The value that the given share of `values` does not exceed. */
export function quantile(values: ArrayLike<number>, share: number): number {
  return selectRank(Float64Array.from(values), Math.round(share * (values.length - 1)));
}

/** The quantile of rising values, taken along a line where it falls between two of them. */
export function interpolatedQuantile(sorted: ArrayLike<number>, share: number): number {
  const position = share * (sorted.length - 1);
  const below = Math.floor(position);
  return sorted[below] + (position - below) * (sorted[Math.ceil(position)] - sorted[below]);
}
