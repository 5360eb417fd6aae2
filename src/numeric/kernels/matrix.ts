import binary, { type Kernels } from '../generated/matrix.js';
import type { Heap } from '../workspace.js';

/** Packed rows come in panels of 8. */
export function padRows(rows: number): number {
  return Math.ceil(rows / 8) * 8;
}

/** The loops under every matrix operation. Places are indices into a workspace's `floats`. */
export const MATRIX_KERNELS = {
  binary,
  plain: ({ floats }: Heap): Kernels => ({
    /**
     * Combines each of the `m` rows at `a` with each of the `n` packed rows at `b`, all `depth` long,
     * into `m × n` dot products at `out`. It may spill. No size may be zero.
     */
    dots: plainPairs(floats, false),
    /** As `dots`, with the runs of 16 terms summed in double precision. */
    preciseDots: plainPairs(floats, false),
    /** As `dots`, for squared Euclidean distances. */
    distances: plainPairs(floats, true),
    /** Lays rows out as the other kernels want their `b`, in the room of {@link padRows} rows. */
    pack(source, rows, depth, target) {
      floats.copyWithin(target, source, source + rows * depth);
    },
    /** Exchanges rows and columns. It may spill. */
    transpose(source, rows, columns, target) {
      for (let c = 0; c < columns; c++) {
        for (let r = 0; r < rows; r++) floats[target++] = floats[source + r * columns + c];
      }
    },
    /** `exp(scale * x)` of `count` values, rounded up to a multiple of 4. Saturates past e^±88. */
    exp(source, count, scale, target) {
      for (let i = 0; i < count; i++) floats[target + i] = Math.exp(scale * floats[source + i]);
    },
  }),
};

function plainPairs(floats: Float32Array, gap: boolean): Kernels['dots'] {
  return (a, m, b, n, depth, out) => {
    for (let x = a; x < a + m * depth; x += depth) {
      for (let y = b; y < b + n * depth; y += depth) {
        let sum = 0;
        if (gap) for (let k = 0; k < depth; k++) sum += (floats[x + k] - floats[y + k]) ** 2;
        else for (let k = 0; k < depth; k++) sum += floats[x + k] * floats[y + k];
        floats[out++] = sum;
      }
    }
  };
}
