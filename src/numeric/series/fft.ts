import FFT from 'fft.js';

/** Fourier transforms of real signals at one size. Calls allocate nothing. */
export interface RealFft {
  /** The number of samples transformed: a power of two. */
  readonly size: number;
  /** The number of frequencies, `size / 2 + 1`. Bin `k` lies at `k * rateHz / size`. */
  readonly bins: number;
  /**
   * The unscaled transform of up to `size` samples, padded with zeros: bin `k` has its real part at
   * `2k` and its imaginary part at `2k + 1`. The next call on this plan overwrites the result.
   */
  transform(samples: ArrayLike<number>): Float64Array;
  /** The squared magnitude of each bin of {@link transform}; overwritten by the next call. */
  power(samples: ArrayLike<number>): Float64Array;
}

const plans = new Map<number, RealFft>();

/** The shared plan for the smallest power of two that holds `length` samples. */
export function realFft(length: number): RealFft {
  let size = 2;
  while (size < length) size *= 2;
  const plan = plans.get(size) ?? createPlan(size);
  plans.set(size, plan);
  return plan;
}

function createPlan(size: number): RealFft {
  const fft = new FFT(size);
  const bins = size / 2 + 1;
  const padded = new Float64Array(size);
  const complex = new Float64Array(2 * size);
  const spectrum = complex.subarray(0, 2 * bins);
  const powers = new Float64Array(bins);

  function transform(samples: ArrayLike<number>): Float64Array {
    padded.set(samples);
    padded.fill(0, samples.length);
    fft.realTransform(complex, padded);
    return spectrum;
  }

  function power(samples: ArrayLike<number>): Float64Array {
    transform(samples);
    for (let k = 0; k < bins; k++) {
      powers[k] = complex[2 * k] * complex[2 * k] + complex[2 * k + 1] * complex[2 * k + 1];
    }
    return powers;
  }

  return { size, bins, transform, power };
}
