import { selectRank } from '../numeric/series/quantile.js';
import { findPackets } from './resampling/packets.js';

/** Phones stall for this long without losing the thread of a movement. */
export const HICCUP_SECONDS = 0.35;
const MISSED_SAMPLES = 4;
const MEDIAN_OF = 1024;

/** How fast samples come. */
export interface Pace {
  /** The mean seconds between samples, gaps and clock jumps aside. */
  period: number;
  /** The longest step that is no gap. */
  gapSeconds: number;
}

/**
 * The pace of some sample times, if they ever advance. The median step tells what a gap is; the
 * period is then a mean, because a coarse clock or delivery in bursts misleads a median.
 */
export function measurePace(times: Float64Array): Pace | undefined {
  const packets = findPackets(times);
  const tick = packets?.interval ?? medianAdvance(times);
  if (tick === undefined) return undefined;
  const period = meanStep(times, tick, packets ? packets.period / 2 : 0) || tick;
  return { period, gapSeconds: Math.max(HICCUP_SECONDS, MISSED_SAMPLES * period, 1.5 * tick) };
}

/** Samples that come sooner than `shortest` after another share the next step. */
function meanStep(times: Float64Array, tick: number, shortest: number): number {
  const longest = Math.max(HICCUP_SECONDS, MISSED_SAMPLES * tick);
  let seconds = 0;
  let steps = 0;
  let mean = 0;
  let repeats = 0;
  for (let i = 1, latest = times[0]; i < times.length; i++) {
    const step = times[i] - latest;
    if ((step <= 0 || times[i] - times[i - 1] < shortest) && step > -MISSED_SAMPLES * tick) {
      repeats++;
      continue;
    }
    if (step > 0 && step <= longest) {
      seconds += step;
      steps += 1 + repeats;
      mean = seconds / steps;
    }
    repeats = 0;
    latest = times[i];
  }
  return mean;
}

/**
 * The mean rate of some sample times in hertz, leaving out gaps and clock jumps.
 * It is `undefined` when the times never advance.
 *
 * @example
 * measureRate(Float64Array.of(0, 0.02, 0.04, 60, 60.02)); // 50
 */
export function measureRate(times: Float64Array): number | undefined {
  const pace = measurePace(times);
  return pace && 1 / pace.period;
}

function medianAdvance(times: Float64Array): number | undefined {
  const advances = new Float64Array(Math.min(times.length, MEDIAN_OF));
  let count = 0;
  const stride = Math.ceil(times.length / MEDIAN_OF);
  for (let i = 1; i < times.length; i++) {
    if (!(times[i] > times[i - 1])) continue;
    advances[count++] = times[i] - times[i - 1];
    i += stride - 1;
  }
  return count > 0 ? selectRank(advances.subarray(0, count), (count - 1) >> 1) : undefined;
}
