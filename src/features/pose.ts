import { selectRank } from '../numeric/series/quantile.js';
import { createRows } from '../numeric/rows.js';
import type { FeatureExtractor } from './extractor.js';

export const POSE_KIND = 'zeroshot-har/pose-features@1';

/** Marks columns in the device's own axes, which mean nothing from one wearer to the next. */
export const POSE_ASPECT = 'pose';

/** A difference this small, in m/s², is the same pose. */
const RESOLUTION = 0.7;

/**
 * How the device is held and how far it swings: the middle and the half-width of the range from the
 * 10th to the 90th percentile of each axis of an accelerometer.
 */
export function poseFeatures(): FeatureExtractor {
  let samples = new Float32Array(0);
  return {
    kind: POSE_KIND,
    anyLength: [0, Infinity],
    save: () => null,
    extract({ signal, offsets, length }) {
      const result = createRows(offsets.length, 2 * signal.length);
      if (samples.length !== length) samples = new Float32Array(length);
      const tail = Math.round(0.1 * (length - 1));
      let at = 0;
      for (const offset of offsets) {
        for (const axis of signal) {
          samples.set(axis.subarray(offset, offset + length));
          const low = selectRank(samples, tail);
          const high = selectRank(samples, length - 1 - tail, tail);
          result.data[at++] = (low + high) / 2 / RESOLUTION;
          result.data[at++] = (high - low) / 2 / RESOLUTION;
        }
      }
      return { ...result, frames: 1, aspects: new Array<string>(result.columns).fill(POSE_ASPECT) };
    },
  };
}
