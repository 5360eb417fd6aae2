import binary, { type Kernels } from '../generated/gaussian.js';
import type { Rows } from '../rows.js';
import { placeAreas, type Heap } from '../workspace.js';
import { scratch } from './scratch.js';

/** Frames go through the kernels this many at a time, which bounds their memory. */
export const FRAMES_PER_BLOCK = 256;
/** Keeps a scale finite in single precision, so that a difference of zero stays zero. */
const LARGEST_SCALE = 1e38;
/** A frame counts for nothing in a state that is less probable than this, which skips most pairs. */
const LEAST_SHARE = 1e-7;

/**
 * Prepares to write `peak - Σ (x - mean)² / 2 variance` of each state, for each frame of a block.
 * As a matrix product, that would cancel badly for narrow, far-apart states.
 */
export function diagonalDensities(
  means: number[][],
  variances: number[][],
  peaks: number[],
): (block: Rows, into: Float64Array) => void {
  const states = means.length;
  const size = 8 * Math.ceil(means[0].length / 4);
  const gaussians = new Float32Array(states * size);
  variances.forEach((row, j) => {
    row.forEach((variance, c) => {
      const at = j * size + 2 * c - (c & 3);
      gaussians[at] = means[j][c];
      gaussians[at + 4] = Math.min(LARGEST_SCALE, (2 * variance) ** -0.5);
    });
  });
  return ({ rows, columns, data }, into) => {
    const { at, length } = placeAreas({
      frames: data.length,
      peaks: 2 * states,
      gaussians: gaussians.length,
      out: 2 * into.length,
    });
    const { floats, doubles, bind } = scratch(length);
    const { densities } = bind(GAUSSIAN_KERNELS);
    floats.set(data, at.frames);
    floats.fill(0, at.frames + data.length, at.peaks);
    doubles.set(peaks, at.peaks / 2);
    floats.set(gaussians, at.gaussians);
    densities(at.frames, rows, columns, states, at.peaks / 2, at.gaussians, at.out / 2);
    into.set(doubles.subarray(at.out / 2, at.out / 2 + into.length));
  };
}

/** One state's sums over frames, each weighted by its share and measured from the state's origin. */
interface Moments {
  weight: number;
  sums: Float64Array;
  /** The sum of the products of two columns, which must be the same one unless they are `full`. */
  product(a: number, b: number): number;
}

/** The moments of each state. `shares` has a row per frame and a value per state. */
export function weightedMoments(
  { rows, columns, data }: Rows,
  shares: Float64Array,
  origins: number[][],
  full: boolean,
): Moments[] {
  const states = origins.length;
  const width = evenWidth(columns);
  const productRows = full ? columns : 1;
  const size = 2 + (2 + productRows) * width;
  const { at, length } = placeAreas({
    frames: FRAMES_PER_BLOCK * columns,
    shares: 2 * FRAMES_PER_BLOCK * states,
    tallies: 2 * states * size,
    spare: 4 * width + 8,
  });
  const { floats, doubles, bind } = scratch(length);
  const { moments } = bind(GAUSSIAN_KERNELS);
  const [weights, tallies, spare] = [at.shares / 2, at.tallies / 2, at.spare / 2];
  doubles.fill(0, tallies, spare);
  origins.forEach((origin, j) => doubles.set(origin, tallies + j * size + 2));
  for (let first = 0; first < rows; first += FRAMES_PER_BLOCK) {
    const count = Math.min(FRAMES_PER_BLOCK, rows - first);
    floats.set(data.subarray(first * columns, (first + count) * columns), at.frames);
    doubles.set(shares.subarray(first * states, (first + count) * states), weights);
    moments(at.frames, count, columns, states, weights, LEAST_SHARE, tallies, productRows, spare);
  }
  return origins.map((_, j) => {
    const tally = doubles.slice(tallies + j * size, tallies + (j + 1) * size);
    return {
      weight: tally[0],
      sums: tally.subarray(2 + width),
      product: (a, b) => tally[2 + (2 + (full ? Math.max(a, b) : 0)) * width + Math.min(a, b)],
    };
  });
}

/** Rows of doubles are padded with a zero to come in pairs. */
export function evenWidth(columns: number): number {
  return columns + (columns & 1);
}

/**
 * Loops over frames and Gaussians. `frames` and `gaussians` are indices into a workspace's `floats`,
 * and other places are into its `doubles`.
 */
const GAUSSIAN_KERNELS = {
  binary,
  plain: ({ floats, doubles }: Heap): Kernels => ({
    /**
     * Writes each state's `peak - Σ ((x - mean) * scale)²` for each frame. For every four columns, a
     * state has four means and then four scales, padded with zeros. Three finite values must follow
     * the frames.
     */
    densities(frames, rows, columns, states, peaks, gaussians, out) {
      const size = 8 * Math.ceil(columns / 4);
      for (let x = frames; x < frames + rows * columns; x += columns) {
        for (let j = 0; j < states; j++) {
          let sum = 0;
          for (let c = 0; c < columns; c++) {
            const mean = gaussians + j * size + 2 * c - (c & 3);
            sum += ((floats[x + c] - floats[mean]) * floats[mean + 4]) ** 2;
          }
          doubles[out++] = doubles[peaks + j] - sum;
        }
      }
    },
    /**
     * Adds each frame to each state's tally, weighted by its share unless that is under `least`. A
     * tally is the weight, a blank, then rows of `width`: the origin, the sums of differences from it,
     * and `productRows` more, which hold their squares if 1 and else a lower triangle of products.
     * `width` is {@link evenWidth} of `columns`, and `spare` is room for `2 * width + 4` values.
     */
    moments(frames, rows, columns, states, shares, least, tallies, productRows, spare) {
      const width = evenWidth(columns);
      const size = 2 + (2 + productRows) * width;
      for (let x = frames; x < frames + rows * columns; x += columns) {
        for (let at = tallies; at < tallies + states * size; at += size) {
          const share = doubles[shares++];
          if (share < least) continue;
          doubles[at] += share;
          const products = at + 2 + 2 * width;
          for (let a = 0; a < columns; a++) {
            const weighted = share * (doubles[spare + a] = floats[x + a] - doubles[at + 2 + a]);
            doubles[at + 2 + width + a] += weighted;
            const row = productRows === 1 ? products : products + a * width;
            for (let b = productRows === 1 ? a : 0; b <= a; b++) {
              doubles[row + b] += weighted * doubles[spare + b];
            }
          }
        }
      }
    },
  }),
};
