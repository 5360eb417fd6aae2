import { MATRIX_KERNELS, padRows } from '../kernels/matrix.js';
import { columnMeans, createRows, type Rows } from '../rows.js';
import type { Workspace } from '../workspace.js';

/** Examples and their kernel: RBF with a `gamma`, and otherwise linear. */
export interface KernelProblem {
  inputs: Rows;
  gamma?: number;
  /** How many single-precision roundings' worth of error a kernel value may have. */
  slack: number;
}

/** The kernel rows of the examples, computed on demand. */
export interface KernelCache {
  /** Per example, the place of its row in the workspace, or 0 while it is not held. */
  places: Int32Array;
  /** Whether a new row must now push another out. */
  isFull(): boolean;
  /** Brings in some examples' rows, over others not used lately. Returns how many were missing. */
  hold(members: readonly number[]): number;
}

/** So many kernel rows are computed together. */
const BATCH = 32;

/** The floats in each area of a cache of `slots` rows. Examples have room for two more columns. */
export function cacheAreas(
  { rows, columns }: Rows,
  slots: number,
): Record<'charges' | 'packed' | 'batchIn' | 'batchOut' | 'cache', number> {
  const width = padRows(rows);
  return {
    /** Per example, a double: 1 while its row is not held, and otherwise 0. */
    charges: 2 * width,
    packed: width * (columns + 2),
    batchIn: BATCH * (columns + 2),
    batchOut: BATCH * width,
    cache: slots * width,
  };
}

/** An empty cache, whose areas lie `at` the given places. */
export function createKernelCache(
  { floats, doubles, bind }: Workspace,
  at: ReturnType<typeof cacheAreas>,
  slots: number,
  { inputs, gamma, slack }: KernelProblem,
): KernelCache {
  const matrix = bind(MATRIX_KERNELS);
  const lifted = gamma === undefined ? undefined : lift(inputs, slack / gamma);
  const { rows, columns, data } = lifted ?? inputs;
  const width = padRows(rows);
  const pairs = lifted || gamma === undefined ? matrix.dots : matrix.distances;
  for (let start = 0; start < rows; start += BATCH) {
    const count = Math.min(BATCH, rows - start);
    floats.set(data.subarray(start * columns, (start + count) * columns), at.batchIn);
    matrix.pack(at.batchIn, count, columns, at.packed + start * columns);
  }

  const places = new Int32Array(rows);
  const charges = doubles.subarray(at.charges / 2, at.charges / 2 + width);
  charges.fill(1).fill(0, rows);
  const owners = new Int32Array(slots);
  const lastUse = new Float64Array(rows);
  let [now, lapStart, hand, filled] = [0, 0, 0, 0];

  // A hand goes round the slots, and frees the first whose row has not been used in this lap.
  function evict(): number {
    do {
      hand = (hand + 1) % slots;
      if (hand === 0) lapStart = now;
    } while (lastUse[owners[hand]] >= lapStart);
    places[owners[hand]] = 0;
    charges[owners[hand]] = 1;
    return hand;
  }

  function compute(examples: readonly number[]): void {
    for (let i = 0, end = at.batchIn + columns; i < examples.length; i++, end += columns) {
      floats.set(data.subarray(examples[i] * columns, (examples[i] + 1) * columns), end - columns);
      if (!lifted) continue;
      floats[end - 2] = floats[end - 1];
      floats[end - 1] = 1;
    }
    pairs(at.batchIn, examples.length, at.packed, width, columns, at.batchOut);
    for (let i = 0, from = at.batchOut; i < examples.length; i++, from += width) {
      const slot = filled < slots ? filled++ : evict();
      const place = (places[examples[i]] = at.cache + slot * width);
      owners[slot] = examples[i];
      charges[examples[i]] = 0;
      if (gamma === undefined) floats.copyWithin(place, from, from + width);
      else matrix.exp(from, width, lifted ? 2 * gamma : -gamma, place);
    }
  }

  function hold(members: readonly number[]): number {
    now++;
    for (const example of members) lastUse[example] = now;
    const missing = members.filter((example) => places[example] === 0);
    for (let i = 0; i < missing.length; i += BATCH) compute(missing.slice(i, i + BATCH));
    return missing.length;
  }

  // Copied for its shape, as in withSmoMemory.
  return Object.assign({}, { places, isFull: () => filled === slots, hold });
}

/**
 * Extends each centered row `x` by `1` and `-|x|²/2`. Its dot product with another, whose last two
 * values are exchanged, is then `-distance²/2`, for two thirds of the work. That rounds in
 * proportion to `|x|²`, so there is no result when one is over `most`.
 */
function lift(inputs: Rows, most: number): Rows | undefined {
  const { rows, columns, data } = inputs;
  const center = columnMeans(inputs);
  const lifted = createRows(rows, columns + 2);
  for (let r = 0, from = 0, to = 0; r < rows; r++) {
    let square = 0;
    for (let c = 0; c < columns; c++, to++) {
      lifted.data[to] = data[from++] - center[c];
      square += lifted.data[to] ** 2;
    }
    if (square > most) return undefined;
    lifted.data[to++] = 1;
    lifted.data[to++] = -square / 2;
  }
  return lifted;
}
