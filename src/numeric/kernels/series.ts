import binary, { type Kernels } from '../generated/series.js';
import type { Heap } from '../workspace.js';

/** Inner loops along series. Means and lengths are in double precision. Places count in floats. */
export const SERIES_KERNELS = {
  binary,
  plain: ({ floats, doubles }: Heap): Kernels => ({
    /** Writes `count` results of `filterAt`, with `reach` taps on each side. */
    filter(center, stride, count, taps, reach, output) {
      for (let k = 0, at = center; k < count; k++, at += stride) {
        const twice = 2 * floats[at];
        let sum = 0;
        for (let j = 1; j <= reach; j++) {
          sum += floats[taps + reach - j] * (floats[at - j] + floats[at + j] - twice);
        }
        floats[output + k] = floats[at] + sum;
      }
    },
    /** Writes the mean, variance, least and greatest value. `output` counts in doubles. */
    moments(series, length, output) {
      // Measuring from a sample keeps a small variance beside a large mean.
      const pivot = floats[series];
      let [sum, squares, least, most] = [0, 0, pivot, pivot];
      for (let i = series; i < series + length; i++) {
        sum += floats[i] - pivot;
        squares += (floats[i] - pivot) * (floats[i] - pivot);
        if (floats[i] < least) least = floats[i];
        if (floats[i] > most) most = floats[i];
      }
      const variance = Math.max(0, squares - (sum * sum) / length) / length;
      doubles.set([pivot + sum / length, variance, least, most], output);
    },
    /** The covariance of two series with the given means, times a scale that keeps it in range. */
    covariance(a, b, length, meanA, meanB, scale) {
      let sum = 0;
      for (let i = 0; i < length; i++) sum += (floats[a + i] - meanA) * (floats[b + i] - meanB);
      return (scale * sum) / length;
    },
    /**
     * Writes each vector's length, and returns that of the sum of their directions. A zero must
     * follow an odd count.
     */
    magnitudes(xs, ys, zs, count, sizes) {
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
    split(xs, ys, zs, count, lag, u, v, w, alongs, acrosses) {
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
    addLogs(values, factors, length) {
      for (let i = 0; i < length; i++) floats[values + i] += Math.log(floats[factors + i]);
    },
  }),
};
