import { LANES } from './kernels/lane.js';
import { SPECTRUM_KERNELS, writeSpectrumTables } from './kernels/spectrum.js';
import { createWorkspace, numericBackend, type Backend } from './workspace.js';

/** Correlates four series with themselves, side by side: value `i` of series `s` is at `4i + s`. */
export interface Autocorrelator {
  /** Where the caller writes the series. */
  series: Float32Array;
  /** The sums of `x[i] * x[i + lag]`, laid out as the series are; overwritten by the next call. */
  correlate(): Float32Array;
}

let last: (Autocorrelator & { length: number; lags: number; backend: Backend }) | undefined;

/** The shared autocorrelator for series of one length, at the lags below `lags`. */
export function autocorrelator(length: number, lags: number): Autocorrelator {
  const backend = numericBackend();
  if (last?.length !== length || last.lags !== lags || last.backend !== backend) {
    last = { ...createAutocorrelator(length, lags), length, lags, backend };
  }
  return last;
}

function createAutocorrelator(length: number, lags: number): Autocorrelator {
  let size = 16;
  while (size < Math.max(length + lags, 2 * lags)) size *= 2;
  const [work, sums, tables, end] = [1, 2, 3, 4].map((area) => area * LANES * size);
  const space = createWorkspace(end);
  const { power, autocorrelation } = space.bind(SPECTRUM_KERNELS);
  writeSpectrumTables(space, size, tables);
  const result = space.floats.subarray(sums, sums + LANES * lags);
  return {
    series: space.floats.subarray(0, LANES * length),
    correlate() {
      space.floats.copyWithin(work, 0, LANES * length);
      power(work, length, size, tables, sums);
      autocorrelation(work, lags, size, tables, sums);
      return result;
    },
  };
}
