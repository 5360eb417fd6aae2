import binary from '../generated/series.js';
import type { Heap } from '../workspace.js';

/** Inner loops along series. Means and lengths are in double precision. Places count in floats. */
export const SERIES_KERNELS = {
  binary,
  plain: ({ floats }: Heap) => ({
    /** The mean of a series. */
    mean(series: number, length: number): number {
      let sum = 0;
      for (let i = series; i < series + length; i++) sum += floats[i];
      return sum / length;
    },
    /** The covariance of two series with the given means, times a scale that keeps it in range. */
    covariance(
      a: number,
      b: number,
      length: number,
      meanA: number,
      meanB: number,
      scale: number,
    ): number {
      let sum = 0;
      for (let i = 0; i < length; i++) sum += (floats[a + i] - meanA) * (floats[b + i] - meanB);
      return (scale * sum) / length;
    },
    /**
     * Writes each vector's length, and returns that of the sum of their directions. A zero must
     * follow an odd count.
     */
    magnitudes(xs: number, ys: number, zs: number, count: number, sizes: number): number {
      let [x, y, z] = [0, 0, 0];
      for (let i = 0; i < count; i++) {
        floats[sizes + i] = Math.sqrt(
          floats[xs + i] ** 2 + floats[ys + i] ** 2 + floats[zs + i] ** 2,
        );
        const inverse = 1 / (floats[sizes + i] + 1e-3);
        x += floats[xs + i] * inverse;
        y += floats[ys + i] * inverse;
        z += floats[zs + i] * inverse;
      }
      return Math.hypot(x, y, z);
    },
    /**
     * Writes each vector's part along (u, v, w), and then the length of what is left. With a `lag` it
     * splits their changes over that many samples, and the first part has no sign. It may spill.
     */
    split(
      xs: number,
      ys: number,
      zs: number,
      count: number,
      lag: number,
      u: number,
      v: number,
      w: number,
      alongs: number,
      acrosses: number,
    ): void {
      for (let i = 0; i < count; i++) {
        const x = floats[xs + i + lag] - (lag && floats[xs + i]);
        const y = floats[ys + i + lag] - (lag && floats[ys + i]);
        const z = floats[zs + i + lag] - (lag && floats[zs + i]);
        const along = x * u + y * v + z * w;
        floats[alongs + i] = lag ? Math.abs(along) : along;
        floats[acrosses + i] = Math.sqrt(
          (x - along * u) ** 2 + (y - along * v) ** 2 + (z - along * w) ** 2,
        );
      }
    },
    /** Adds to each value the log of its factor, a positive normal float. `length` is a multiple of 4. */
    addLogs(values: number, factors: number, length: number): void {
      for (let i = 0; i < length; i++) floats[values + i] += Math.log(floats[factors + i]);
    },
  }),
};
