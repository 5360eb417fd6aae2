import { checkChoice } from '../base/checks.js';
import { HarError } from '../base/error.js';
import type { FeatureExtractor, Features } from '../features/extractor.js';
import { scaleRows, type Scaler, type ScalingMethod } from '../features/scaling.js';
import { checkFinite } from '../numeric/rows.js';
import type { Recording, Stretch } from '../signal/recording.js';
import { windowSamples, type WindowSamples, type WindowSize } from '../signal/window-size.js';
import type { Windows } from '../signal/windows.js';
import { defaultChannels } from './default-channels.js';
import { motionFeatures } from '../features/motion/motion.js';
import { checkRecordings, planInput, type Input, type InputOptions } from './input.js';

/** How recordings become feature rows. */
export interface PipelineOptions extends InputOptions {
  /** Default: 5 s without overlap, or shorter where the labelled stretches are. */
  window?: WindowSize;
  /** Scales each channel before its features are taken, as fitted on the training windows. */
  scaleChannels?: ScalingMethod;
  /** Default: `motionFeatures()`. */
  features?: FeatureExtractor;
}

/** Everything between a recording and its feature rows. */
export interface Pipeline {
  input: Input;
  window: WindowSamples;
  scaler?: Scaler;
  features: FeatureExtractor;
}

/** The default features look no higher than 10 Hz. The best of these rates comes first. */
const DEFAULT_FEATURES_HZ = [25, 30, 24, 40];
const WINDOW_KEYS = ['seconds', 'stepSeconds', 'samples', 'stepSamples'];
const WINDOW_SECONDS = [5, 4, 3, 2, 1.5, 1];
const SHORTEST_WINDOW_SECONDS = 0.5;
const LEAST_SAMPLES = 2;
const MAX_WINDOW_VALUES = 10_000_000;

/** Settles channels, rate and windows from the training recordings. Scaling is fitted later. */
export function planPipeline(
  recordings: readonly Recording[],
  options: PipelineOptions & { onWarning?: (message: string) => void } = {},
): Pipeline {
  checkRecordings(recordings);
  const input = planInput(
    recordings,
    options.features
      ? options
      : {
          ...options,
          channels: options.channels ?? defaultChannels(recordings, options.onWarning),
          maxRateHz: defaultRate(options.window ?? {}),
        },
  );
  const { window = {}, features = motionFeatures() } = options;
  if (typeof window !== 'object' || typeof features.extract !== 'function') {
    throw new HarError(
      'input',
      'Expected a window like { seconds: 2 } and features like motionFeatures().',
    );
  }
  for (const key of Object.keys(window)) checkChoice('A key of window', key, WINDOW_KEYS);
  const sized = window.seconds !== undefined || window.samples !== undefined;
  const size = sized ? window : { ...window, samples: defaultSamples(recordings, input.rateHz) };
  return { input, window: pacedWindow(size, input.rateHz), features };
}

/** A window in samples, whose step may be a fraction so that it keeps its pace in seconds. */
export function pacedWindow(size: WindowSize, rateHz: number): WindowSamples {
  const whole = windowSamples(size, rateHz);
  const exact = (size.stepSeconds ?? 0) * rateHz;
  // Windows that were asked to abut must neither share a sample nor skip one.
  const isWhole = Math.abs(exact - whole.stepSamples) < 1e-6 || size.stepSeconds === size.seconds;
  return exact < 1 || isWhole ? whole : { ...whole, stepSamples: exact };
}

/** The feature rows of windows that were cut for this pipeline. */
export function describeWindows({ scaler, features }: Pipeline, windows: Windows): Features {
  if (windows.length * windows.channels.length > MAX_WINDOW_VALUES) {
    throw new HarError(
      'limit',
      `A window of ${windows.length} samples of ${windows.channels.length} channels is past the limit of ${MAX_WINDOW_VALUES} values.`,
    );
  }
  const result = features.extract(scaler ? scaleWindows(windows, scaler) : windows);
  const count = windows.offsets.length;
  if (result.rows !== count || result.data.length !== count * result.columns) {
    throw new HarError(
      'input',
      `${features.kind} must give one row per window, but gave ${result.data.length} values in ${result.rows} rows for ${count}.`,
    );
  }
  checkFinite(`The features of ${features.kind}`, result);
  return result;
}

/** No windows, in the pipeline's shape. */
export function noWindows({ input: { channels, rateHz }, window }: Pipeline): Windows {
  const signal = channels.map(() => new Float32Array(0));
  return { channels, rateHz, length: window.samples, signal, offsets: new Int32Array(0) };
}

function scaleWindows(windows: Windows, { offsets, factors }: Scaler): Windows {
  const signal = windows.signal.map((data, c) => {
    const scaler = { offsets: offsets.subarray(c, c + 1), factors: factors.subarray(c, c + 1) };
    return scaleRows({ rows: data.length, columns: 1, data }, scaler).data;
  });
  return { ...windows, signal };
}

/** A rate at which the window and its step are whole samples, so that half a second stays that. */
function defaultRate({ seconds = 1, stepSeconds = 1 }: WindowSize): number {
  const isWhole = (samples: number): boolean => Math.abs(samples - Math.round(samples)) < 1e-6;
  const suits = (rateHz: number): boolean =>
    isWhole(seconds * rateHz) && isWhole(stepSeconds * rateHz);
  return DEFAULT_FEATURES_HZ.find(suits) ?? DEFAULT_FEATURES_HZ[0];
}

/** The longest usual window for which at least half of each activity's time is long enough. */
function defaultSamples(recordings: readonly Recording[], rateHz: number): number {
  const stretches = recordings.flatMap((recording) => recording.stretches);
  const seconds = WINDOW_SECONDS.find((length) => suitsEveryActivity(stretches, length));
  return Math.max(LEAST_SAMPLES, Math.floor((seconds ?? SHORTEST_WINDOW_SECONDS) * rateHz));
}

function suitsEveryActivity(stretches: readonly Stretch[], length: number): boolean {
  const balance = new Map<string, number>();
  for (const { start, end, label } of stretches) {
    const seconds = end - start;
    const fits = seconds >= length * (1 - 1e-6);
    balance.set(label, (balance.get(label) ?? 0) + (fits ? seconds : -seconds));
  }
  return [...balance.values()].every((seconds) => seconds >= 0);
}
