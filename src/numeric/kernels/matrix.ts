import binary from '../generated/matrix.js';
import type { KernelSet } from '../workspace.js';

/**
 * Combines each of the `m` rows at `a` with each of the `n` packed rows at `b`, all `depth` long,
 * into `m × n` values at `out`. It may overwrite {@link SPILL} more. No size may be zero.
 */
type PairKernel = (a: number, m: number, b: number, n: number, depth: number, out: number) => void;

/** The loops under every matrix operation. Places are indices into a workspace's `floats`. */
export interface MatrixKernels {
  /** Lays rows out as the other kernels want their `b`, in the room of {@link padRows} rows. */
  pack(source: number, rows: number, depth: number, target: number): void;
  /** Exchanges rows and columns. It may overwrite {@link SPILL} more values. */
  transpose(source: number, rows: number, columns: number, target: number): void;
  /** Dot products. */
  dots: PairKernel;
  /** Dot products whose runs of 16 terms are summed in double precision, for long sums that cancel. */
  preciseDots: PairKernel;
  /** Squared Euclidean distances. */
  distances: PairKernel;
  /** `exp(scale * x)` of `count` values, rounded up to a multiple of 4. Saturates past e^±88. */
  exp(source: number, count: number, scale: number, target: number): void;
}

/** How many values past its result a kernel may overwrite. */
export const SPILL = 16;

/** Packed rows come in panels of 8. */
export function padRows(rows: number): number {
  return Math.ceil(rows / 8) * 8;
}

/** The matrix kernels of assembly/matrix.ts, and their plain twins. */
export const MATRIX_KERNELS: KernelSet<MatrixKernels> = {
  binary,
  plain({ floats }) {
    const dots: PairKernel = (a, m, b, n, depth, out) => {
      for (let x = a; x < a + m * depth; x += depth) {
        for (let y = b; y < b + n * depth; y += depth) {
          let sum = 0;
          for (let k = 0; k < depth; k++) sum += floats[x + k] * floats[y + k];
          floats[out++] = sum;
        }
      }
    };
    return {
      pack: (source, rows, depth, target) =>
        floats.copyWithin(target, source, source + rows * depth),
      transpose(source, rows, columns, target) {
        for (let c = 0; c < columns; c++) {
          for (let r = 0; r < rows; r++) floats[target++] = floats[source + r * columns + c];
        }
      },
      dots,
      preciseDots: dots,
      distances(a, m, b, n, depth, out) {
        for (let x = a; x < a + m * depth; x += depth) {
          for (let y = b; y < b + n * depth; y += depth) {
            let sum = 0;
            for (let k = 0; k < depth; k++) sum += (floats[x + k] - floats[y + k]) ** 2;
            floats[out++] = sum;
          }
        }
      },
      exp(source, count, scale, target) {
        for (let i = 0; i < count; i++) floats[target + i] = Math.exp(scale * floats[source + i]);
      },
    };
  },
};

/** The room that an array of `floats` needs if the kernels are to work on it. */
export function withSpill(floats: number): number {
  return padRows(floats) + SPILL;
}
