import { createRows, type Rows } from '../numeric/rows.js';

/** Where bins end on each side of the center, as shares of the window. The last is its surroundings. */
const BIN_ENDS = [0.1, 0.3, 0.5, 1];
export const BINS = 2 * BIN_ENDS.length - 1;
/** A squared effect size from `n` examples reaches about this over `n` by chance. */
const CHANCE_EFFECT = 2;
const RELEVANCE_POWER = 0.75;

/**
 * The outline of the window around each center: every feature's weighted mean in five bins across
 * the window, and in one before and one after it.
 */
export function outlineWindows(
  { columns, data }: Rows,
  centers: ArrayLike<number>,
  length: number,
  weights: Float32Array,
): Rows {
  let last = 0;
  const ends = BIN_ENDS.map((share) => (last = Math.max(last + 1, Math.round(share * length))));
  const edges = [...ends.map((end) => 1 - end).reverse(), ...ends];
  const result = createRows(centers.length, BINS * columns);
  const out = result.data;
  for (let i = 0, at = 0; i < centers.length; i++) {
    for (let bin = 0; bin < BINS; bin++) {
      const from = (centers[i] + edges[bin]) * columns;
      const to = (centers[i] + edges[bin + 1]) * columns;
      const share = columns / (to - from);
      for (let c = 0; c < columns; c++) {
        let sum = 0;
        for (let k = from + c; k < to; k += columns) sum += data[k];
        out[at++] = weights[c] * share * sum;
      }
    }
  }
  return result;
}

/** The shortest window in which every bin has a frame. */
export const LEAST_LENGTH = BIN_ENDS.length;

/**
 * Weighs each feature, from 0 to 1, by how differently it changes around some kind of event than
 * elsewhere. Levels are left out, since a channel that merely drifts would earn weight by chance.
 */
export function weighFeatures(
  frames: Rows,
  events: readonly (readonly number[])[],
  elsewhere: ArrayLike<number>,
  length: number,
): Float32Array {
  const ones = new Float32Array(frames.columns).fill(1);
  const measure = (centers: ArrayLike<number>): Spread =>
    spreadOfChanges(outlineWindows(frames, centers, length, ones));
  const usual = measure(elsewhere);
  const effects = new Float32Array(frames.columns);
  for (const centers of events) {
    const own = measure(centers);
    own.means.forEach((mean, i) => {
      const effect = (mean - usual.means[i]) ** 2 / (own.variances[i] + usual.variances[i] + 1e-9);
      const c = i % frames.columns;
      effects[c] = Math.max(effects[c], effect - CHANCE_EFFECT / centers.length);
    });
  }
  const strengths = effects.map((effect) => effect / (1 + effect) + 1e-3);
  const top = strengths.reduce((a, b) => Math.max(a, b));
  return strengths.map((strength) => (strength / top) ** RELEVANCE_POWER);
}

interface Spread {
  means: Float64Array;
  variances: Float64Array;
}

/** For each feature: after less before, at each distance, and the center less its surroundings. */
function spreadOfChanges({ rows, columns, data }: Rows): Spread {
  const width = columns / BINS;
  const middle = BINS >> 1;
  const means = new Float64Array((middle + 1) * width);
  const squares = new Float64Array(means.length);
  for (let row = 0; row < rows; row++) {
    for (let i = 0; i < means.length; i++) {
      const [bin, at] = [Math.floor(i / width), row * columns + (i % width)];
      const change =
        bin < middle
          ? data[at + (BINS - 1 - bin) * width] - data[at + bin * width]
          : data[at + middle * width] - (data[at] + data[at + (BINS - 1) * width]) / 2;
      means[i] += change / rows;
      squares[i] += (change * change) / rows;
    }
  }
  return { means, variances: squares.map((square, i) => Math.max(0, square - means[i] ** 2)) };
}
