import * as v from 'valibot';
import { checkChoice, checkKnownOptions, checkPositive } from '../base/checks.js';
import { parseState, positiveSchema } from '../base/part.js';
import { createRows } from '../numeric/rows.js';
import type { Windows } from '../signal/windows.js';
import type { FeatureExtractor, Features } from './extractor.js';

export const FRAME_FEATURES_KIND = 'zeroshot-har/frames@1';

const SPREADS = ['root-deviation', 'deviation'] as const;

/** How a window is cut into frames, and what describes each. */
export interface FrameOptions {
  /** About how long a frame is; a window is cut into a whole number of them. Default 0.2. */
  frameSeconds?: number;
  /**
   * The standard deviation, or its square root (the default), which keeps faint motion apart from
   * rest and is closer to Gaussian.
   */
  spread?: 'root-deviation' | 'deviation';
}

/**
 * Describes a window as a sequence of short frames, for sequence models. A frame holds the mean of
 * each channel and then its spread, which is left out where a frame is a single sample.
 *
 * @example
 * const trained = await train(recordings, { features: frameFeatures(), projection: hmmClassifier() });
 */
export function frameFeatures(options: FrameOptions = {}): FeatureExtractor {
  checkKnownOptions('frameFeatures', options, { frameSeconds: true, spread: true });
  const { frameSeconds = 0.2, spread = 'root-deviation' } = options;
  checkPositive('frameSeconds', frameSeconds);
  checkChoice('spread', spread, SPREADS);
  return {
    kind: FRAME_FEATURES_KIND,
    save: () => ({ frameSeconds, spread }),
    extract: (windows) => extractFrames(windows, frameSeconds, spread === 'root-deviation'),
  };
}

export function loadFrameFeatures(state: unknown): FeatureExtractor {
  const schema = v.object({ frameSeconds: positiveSchema(), spread: v.picklist(SPREADS) });
  return frameFeatures(parseState(FRAME_FEATURES_KIND, schema, state));
}

function extractFrames(windows: Windows, frameSeconds: number, root: boolean): Features {
  const { rateHz, length, signal, offsets } = windows;
  const frames = Math.min(length, Math.max(1, Math.round(length / rateHz / frameSeconds)));
  const channels = signal.length;
  const width = frames === length ? channels : 2 * channels;
  const result = createRows(offsets.length, frames * width);
  const bounds = Int32Array.from({ length: frames + 1 }, (_, f) => (f * length) / frames);
  const { data } = result;
  for (let c = 0; c < channels; c++) {
    const samples = signal[c];
    for (let w = 0, at = c; w < offsets.length; w++) {
      for (let f = 0; f < frames; f++, at += width) {
        const first = offsets[w] + bounds[f];
        const count = bounds[f + 1] - bounds[f];
        let sum = 0;
        let squares = 0;
        for (let i = first; i < first + count; i++) {
          const difference = samples[i] - samples[first];
          sum += difference;
          squares += difference * difference;
        }
        data[at] = samples[first] + sum / count;
        if (width === channels) continue;
        const deviation = Math.sqrt(Math.max(0, squares - (sum * sum) / count) / count);
        data[at + channels] = root ? Math.sqrt(deviation) : deviation;
      }
    }
  }
  return { ...result, frames };
}
