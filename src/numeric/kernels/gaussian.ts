import binary from '../generated/gaussian.js';
import type { KernelSet } from '../workspace.js';

/**
 * Loops over frames and Gaussians. `frames` and `gaussians` are indices into a workspace's `floats`,
 * and other places are into its `doubles`.
 */
export interface GaussianKernels {
  /**
   * Writes each state's `peak - Σ ((x - mean) * scale)²` for each frame. For every four columns, a
   * state has four means and then four scales, padded with zeros. Three finite values must follow
   * the frames.
   */
  densities(
    frames: number,
    rows: number,
    columns: number,
    states: number,
    peaks: number,
    gaussians: number,
    out: number,
  ): void;
  /**
   * Adds each frame to each state's tally, weighted by its share unless that is under `least`. A
   * tally is the weight, a blank, then rows of `width`: the origin, the sums of differences from it,
   * and `productRows` more, which hold their squares if 1 and else a lower triangle of products.
   * `width` is {@link evenWidth} of `columns`, and `spare` is room for `2 * width + 4` values.
   */
  moments(
    frames: number,
    rows: number,
    columns: number,
    states: number,
    shares: number,
    least: number,
    tallies: number,
    productRows: number,
    spare: number,
  ): void;
}

/** Rows of doubles are padded with a zero to come in pairs. */
export function evenWidth(columns: number): number {
  return columns + (columns & 1);
}

/** The kernels of assembly/gaussian.ts, and their plain twins. */
export const GAUSSIAN_KERNELS: KernelSet<GaussianKernels> = {
  binary,
  plain: ({ floats, doubles }) => ({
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
