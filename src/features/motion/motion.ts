import * as v from 'valibot';
import { checkKnownOptions } from '../../base/checks.js';
import { parseState } from '../../base/part.js';
import { numericBackend } from '../../numeric/workspace.js';
import type { FeatureExtractor } from '../extractor.js';
import { planExtraction, type MotionSettings } from './sensor-features.js';

export const MOTION_KIND = 'zeroshot-har/motion-features@1';

/** Settings of {@link motionFeatures}. */
export interface MotionFeatureOptions {
  /** Keeps only the features that stay the same however the device is turned. Default `false`. */
  orientationFree?: boolean;
}

/**
 * The default features. Each three-axis sensor is described by its axes and its magnitude, and an
 * accelerometer also by its parts along and across gravity. Any other channel is described alone.
 * A signal gives its level, spread, jerk, skew and energy in eight bands up to 10 Hz; all but the
 * single axes also give their kurtosis, spectral entropy, dominant frequency and autocorrelation
 * peak. An accelerometer also gives how much it turns, and when in the vertical cycle its jolts
 * come. Three axes also give their trajectory: which way the vector changes over 0.05 to 0.8 s, how
 * far, and when it turns back. Magnetometers are used only when there is nothing else.
 *
 * @example
 * const recognizer = await train(recordings, { features: motionFeatures({ orientationFree: true }) });
 */
export function motionFeatures(options: MotionFeatureOptions = {}): FeatureExtractor {
  checkKnownOptions('motionFeatures', options, { orientationFree: true });
  const { orientationFree = false } = options;
  return createMotionFeatures({ orientationFree, trajectory: true });
}

function createMotionFeatures(settings: MotionSettings): FeatureExtractor {
  let plan: { key: string; extract: FeatureExtractor['extract'] } | undefined;
  return {
    kind: MOTION_KIND,
    // The bands reach no higher than 10 Hz.
    wants: { rateHz: 25 },
    save: () => settings,
    extract(windows) {
      const { channels, length, rateHz } = windows;
      const key = JSON.stringify([channels, length, rateHz, numericBackend()]);
      if (plan?.key !== key) plan = { key, extract: planExtraction(windows, settings) };
      return plan.extract(windows);
    },
  };
}

/** Rebuilds {@link motionFeatures} from a model file. */
export function loadMotionFeatures(state: unknown): FeatureExtractor {
  const schema = v.object({ orientationFree: v.boolean(), trajectory: v.optional(v.boolean()) });
  return createMotionFeatures(parseState(MOTION_KIND, schema, state));
}
