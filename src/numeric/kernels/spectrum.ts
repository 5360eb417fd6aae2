import { realFft } from '../series/fft.js';
import binary, { type Kernels } from '../generated/spectra.js';
import type { Heap } from '../workspace.js';
import { LANES } from './lane.js';

/**
 * Fourier transforms of four series side by side, laid out as for `LANE_KERNELS`. `size` is a power
 * of two, and the tables are where {@link writeSpectrumTables} wrote for that size.
 */
export const SPECTRUM_KERNELS = {
  binary,
  plain: ({ floats }: Heap): Kernels => ({
    /**
     * Writes the squared magnitudes of the `size / 2 + 1` bins of `length` entries padded with zeros.
     * Spoils `size` entries of `lanes`.
     */
    power(lanes, length, size, _tables, output) {
      const values = new Float32Array(length);
      for (let lane = 0; lane < LANES; lane++) {
        for (let i = 0; i < length; i++) values[i] = floats[lanes + 4 * i + lane];
        const power = realFft(size).power(values);
        for (let k = 0; k < power.length; k++) floats[output + 4 * k + lane] = power[k];
      }
    },
    /**
     * Replaces the result of `power` with the sums of `x[i] * x[i + lag]` at the first `lags` lags,
     * at most `size / 2`. Spoils `size` entries of `work`.
     */
    autocorrelation(_work, lags, size, _tables, powers) {
      const values = new Float32Array(size);
      for (let at = powers; at < powers + LANES; at++) {
        for (let k = 0; k < size; k++) values[k] = floats[at + 4 * Math.min(k, size - k)];
        const bins = realFft(size).transform(values);
        for (let lag = 0; lag < lags; lag++) floats[at + 4 * lag] = bins[2 * lag] / size;
      }
    },
  }),
};

/** Writes `2.5 * size` values: the roots of unity, then the bit-reversed order of half as many. */
export function writeSpectrumTables({ floats, integers }: Heap, size: number, at: number): void {
  for (let k = 0; k < size; k++) {
    floats[at + 2 * k] = Math.cos((2 * Math.PI * k) / size);
    floats[at + 2 * k + 1] = -Math.sin((2 * Math.PI * k) / size);
  }
  const order = integers.subarray(at + 2 * size, at + 2.5 * size);
  order[0] = 0;
  for (let k = 1; k < order.length; k++) order[k] = (order[k >> 1] >> 1) | ((k & 1) * (size >> 2));
}
