import binary from '../generated/matrix.js';
import type { Heap } from '../workspace.js';

/**
 * Combines each of the `m` rows at `a` with each of the `n` packed rows at `b`, all `depth` long,
 * into `m × n` values at `out`. It may spill. No size may be zero.
 */
type PairKernel = (a: number, m: number, b: number, n: number, depth: number, out: number) => void;

/** Packed rows come in panels of 8. */
export function padRows(rows: number): number {
  return Math.ceil(rows / 8) * 8;
}

/** The loops under every matrix operation. Places are indices into a workspace's `floats`. */
export const MATRIX_KERNELS = {
  binary,
  plain({ floats }: Heap) {
    const dots: PairKernel = (a, m, b, n, depth, out) => {
      for (let x = a; x < a + m * depth; x += depth) {
        for (let y = b; y < b + n * depth; y += depth) {
          let sum = 0;
          for (let k = 0; k < depth; k++) sum += floats[x + k] * floats[y + k];
          floats[out++] = sum;
        }
      }
    };
    const distances: PairKernel = (a, m, b, n, depth, out) => {
      for (let x = a; x < a + m * depth; x += depth) {
        for (let y = b; y < b + n * depth; y += depth) {
          let sum = 0;
          for (let k = 0; k < depth; k++) sum += (floats[x + k] - floats[y + k]) ** 2;
          floats[out++] = sum;
        }
      }
    };
    return {
      dots,
      /** Dot products whose runs of 16 terms are summed in double precision. */
      preciseDots: dots,
      /** Squared Euclidean distances. */
      distances,
      /** Lays rows out as the other kernels want their `b`, in the room of {@link padRows} rows. */
      pack(source: number, rows: number, depth: number, target: number): void {
        floats.copyWithin(target, source, source + rows * depth);
      },
      /** Exchanges rows and columns. It may spill. */
      transpose(source: number, rows: number, columns: number, target: number): void {
        for (let c = 0; c < columns; c++) {
          for (let r = 0; r < rows; r++) floats[target++] = floats[source + r * columns + c];
        }
      },
      /** `exp(scale * x)` of `count` values, rounded up to a multiple of 4. Saturates past e^±88. */
      exp(source: number, count: number, scale: number, target: number): void {
        for (let i = 0; i < count; i++) floats[target + i] = Math.exp(scale * floats[source + i]);
      },
    };
  },
};
