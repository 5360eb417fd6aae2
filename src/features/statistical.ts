import * as v from 'valibot';
import { checkChoice } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { parseState } from '../base/part.js';
import { interpolatedQuantile } from '../numeric/series/quantile.js';
import { createRows } from '../numeric/rows.js';
import { slidingMoments } from '../numeric/series/sliding.js';
import type { Windows } from '../signal/windows.js';
import type { FeatureExtractor, Features } from './extractor.js';

export const STATISTICAL_KIND = 'zeroshot-har/statistical@1';

/**
 * A statistic of one channel in one window. `variance` and `std` divide by the window's length,
 * `energy` is the mean square, `mad` the mean absolute deviation, `kurtosis` the excess, `iqr` the
 * interquartile range, and `meanCrossings` the share of steps that cross the mean.
 */
export type Statistic =
  | 'mean'
  | 'variance'
  | 'std'
  | 'min'
  | 'max'
  | 'range'
  | 'energy'
  | 'rms'
  | 'mad'
  | 'skewness'
  | 'kurtosis'
  | 'median'
  | 'iqr'
  | 'meanCrossings';

/** One channel of one window, with what is known of it. */
interface Summary {
  mean: number;
  variance: number;
  min: number;
  max: number;
  samples: Float32Array;
  sorted?: Float32Array;
}

const STATISTICS: Record<Statistic, (window: Summary) => number> = {
  mean: ({ mean }) => mean,
  variance: ({ variance }) => variance,
  std: ({ variance }) => Math.sqrt(variance),
  min: ({ min }) => min,
  max: ({ max }) => max,
  range: ({ min, max }) => max - min,
  energy: ({ mean, variance }) => mean * mean + variance,
  rms: ({ mean, variance }) => Math.sqrt(mean * mean + variance),
  mad: (window) => moment(window, Math.abs, 0),
  skewness: (window) => moment(window, (d) => d * d * d, 3),
  kurtosis: (window) => window.variance && moment(window, (d) => d * d * d * d, 4) - 3,
  median: (window) => quantileOf(window, 0.5),
  iqr: (window) => quantileOf(window, 0.75) - quantileOf(window, 0.25),
  meanCrossings,
};

/** What `slidingMoments` gives. */
const MOMENTS: readonly Statistic[] = ['mean', 'variance', 'min', 'max'];

/**
 * Plain statistics of each channel. A row holds those of the first channel, then of the next.
 * The default four are the features of Matsuki et al.
 *
 * @example
 * const { data } = statisticalFeatures(['mean', 'std', 'iqr']).extract(windows);
 */
export function statisticalFeatures(names: readonly Statistic[] = MOMENTS): FeatureExtractor {
  if (!Array.isArray(names) || names.length === 0) {
    throw new HarError('input', `Give a list of statistics, like ['mean', 'variance'].`);
  }
  const statistics: Statistic[] = [...names];
  for (const name of statistics) checkChoice('A statistic', name, Object.keys(STATISTICS));
  return {
    kind: STATISTICAL_KIND,
    save: () => ({ statistics }),
    extract: (windows) => extract(windows, statistics),
  };
}

/** Rebuilds {@link statisticalFeatures} from a model file. */
export function loadStatistical(state: unknown): FeatureExtractor {
  const name = v.picklist(Object.keys(STATISTICS) as Statistic[]);
  const schema = v.object({ statistics: v.pipe(v.array(name), v.nonEmpty()) });
  return statisticalFeatures(parseState(STATISTICAL_KIND, schema, state).statistics);
}

function extract({ signal, offsets, length }: Windows, names: readonly Statistic[]): Features {
  const moments = slidingMoments(signal, offsets, length);
  if (names.join() === MOMENTS.join()) return { ...moments, frames: 1 };
  const result = createRows(offsets.length, signal.length * names.length);
  let [from, to] = [0, 0];
  for (const offset of offsets) {
    for (const channel of signal) {
      const [mean, variance, min, max] = moments.data.subarray(from, (from += 4));
      const window = {
        mean,
        variance,
        min,
        max,
        samples: channel.subarray(offset, offset + length),
      };
      for (const name of names) result.data[to++] = STATISTICS[name](window);
    }
  }
  return { ...result, frames: 1 };
}

/** The mean of a function of each sample's deviation, in units of the standard deviation to a `power`. */
function moment(window: Summary, weigh: (deviation: number) => number, power: number): number {
  const { samples, mean, variance } = window;
  let sum = 0;
  for (let i = 0; i < samples.length; i++) sum += weigh(samples[i] - mean);
  return variance && sum / samples.length / variance ** (power / 2);
}

function quantileOf(window: Summary, share: number): number {
  return interpolatedQuantile((window.sorted ??= window.samples.slice().sort()), share);
}

function meanCrossings({ samples, mean }: Summary): number {
  let count = 0;
  for (let i = 1; i < samples.length; i++) {
    if (samples[i] > mean !== samples[i - 1] > mean) count++;
  }
  return count / Math.max(1, samples.length - 1);
}
