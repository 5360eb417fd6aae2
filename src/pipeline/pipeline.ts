import { checkKnownOptions, type OptionNames, quoteAll } from '../base/checks.js';
import { JOB_OPTIONS } from '../base/context.js';
import { HarError } from '../base/error.js';
import { extractFeatures, type AnyExtractor, type Features } from '../features/extractor.js';
import { motionFeatures } from '../features/motion/motion.js';
import { scaleRows, type Scaler, type ScalingMethod } from '../features/scaling.js';
import type { Recording } from '../signal/recording.js';
import {
  WINDOW_OPTIONS,
  windowSamples,
  type WindowSamples,
  type WindowSize,
} from '../signal/window-size.js';
import type { Windows } from '../signal/windows.js';
import { type Input, INPUT_OPTIONS, type InputOptions, planInput } from './input.js';
import { checkUpright, type Upright } from './upright.js';

/** How recordings become feature rows. */
export interface PipelineOptions extends InputOptions {
  /** Default: 5 s without overlap, or shorter where the labelled stretches are. */
  window?: WindowSize;
  /** Scales each channel before its features are taken, as fitted on the training windows. */
  scaleChannels?: ScalingMethod;
  /** Default: `motionFeatures()`. */
  features?: AnyExtractor;
  /**
   * Tells the encoder which way is up. With `'walking'` it is learned from each subject's recordings
   * in the order given. By default the encoder does without.
   */
  upright?: Upright;
}

/** Everything between a recording and its feature rows. */
export interface Pipeline {
  input: Input;
  window: WindowSamples;
  scaler?: Scaler;
  features: AnyExtractor;
  upright?: Upright;
}

/** For `checkKnownOptions`. */
export const PIPELINE_OPTIONS: OptionNames<PipelineOptions> = {
  window: true,
  ...INPUT_OPTIONS,
  scaleChannels: true,
  features: true,
  upright: true,
};

/** The options of `train`. `extractExamples` takes them too, so that one set serves both. */
export const TRAIN_OPTIONS = {
  ...PIPELINE_OPTIONS,
  space: true,
  projection: true,
  refusal: true,
  ...JOB_OPTIONS,
};
const WINDOW_SECONDS = [5, 4, 3, 2, 1.5, 1];
const SHORTEST_WINDOW_SECONDS = 0.5;
/** An activity with less than this share of the mean activity's time is too rare to size windows. */
const RARE_SHARE = 0.05;
/** So is one with less than this share of all the time, if it never lasts a second. */
const MARKER_SHARE = 0.02;
const LEAST_SAMPLES = 2;
const MAX_WINDOW_VALUES = 10_000_000;

/** Refuses options that training would ignore, but for `workers`, so that one set serves all jobs. */
export function checkTrainingOptions(taker: string, options: object): void {
  const { preset, windowSeconds } = Object(options) as Record<string, unknown>;
  if (preset !== undefined) {
    throw new HarError('input', `A preset is a set of options: write { ...preset('name') }.`);
  }
  if (typeof windowSeconds === 'number') {
    throw new HarError('input', `${taker} has no option "windowSeconds".`, {
      option: 'window',
      advice: `Use the window option, as in { window: { seconds: ${windowSeconds} } }.`,
    });
  }
  checkKnownOptions(taker, options, { ...TRAIN_OPTIONS, workers: true });
}

/** Settles channels, rate and windows from the training recordings. Scaling is fitted later. */
export function planPipeline(
  recordings: readonly Recording[],
  options: PipelineOptions & { onWarning?: (message: string) => void } = {},
): Pipeline {
  const { window = {}, features = motionFeatures() } = options;
  if (typeof window !== 'object' || typeof features.extract !== 'function') {
    throw new HarError(
      'input',
      'Expected a window like { seconds: 2 } and features like motionFeatures().',
    );
  }
  checkKnownOptions('A window', window, WINDOW_OPTIONS);
  if (options.upright !== undefined) checkUpright(options.upright, features);
  const input = planInput(recordings, { ...options, features });
  const size = { ...window };
  if (!isSized(window)) {
    const seconds = defaultSeconds(recordings, options.onWarning);
    size.samples = Math.max(LEAST_SAMPLES, Math.floor(seconds * input.rateHz));
  }
  return { input, window: pacedWindow(size, input.rateHz), features, upright: options.upright };
}

/** Whether a window's length is stated, and so is not chosen from the labels. */
export function isSized({ seconds, samples }: WindowSize = {}): boolean {
  return seconds !== undefined || samples !== undefined;
}

/** The labels, such as a stray marker, that hold too little time to have a say in the window. */
export function rareLabels(recordings: readonly Recording[]): string[] {
  const times = sumByLabel(recordings, (seconds) => seconds);
  const total = times.reduce((sum, [, seconds]) => sum + seconds, 0);
  // Less than one usual window is rare however many activities share the rest.
  const least = Math.max(
    (RARE_SHARE * total) / times.length,
    Math.min(RARE_SHARE * total, WINDOW_SECONDS[0]),
  );
  const lasting = new Map(sumByLabel(recordings, (seconds) => (seconds > 1 ? seconds : 0)));
  const isMarker = (label: string, seconds: number): boolean =>
    lasting.get(label) === 0 && seconds < MARKER_SHARE * total;
  return times
    .filter(([label, seconds]) => seconds < least || isMarker(label, seconds))
    .map(([label]) => label);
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
  return extractFeatures(features, scaler ? scaleWindows(windows, scaler) : windows);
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

/** The longest usual window for which at least half of each activity's time is long enough. */
function defaultSeconds(
  recordings: readonly Recording[],
  warn?: (message: string) => void,
): number {
  const rare = rareLabels(recordings);
  const tooShortFor = (length: number): string[] =>
    sumByLabel(recordings, (seconds) => (seconds >= length * (1 - 1e-6) ? seconds : -seconds))
      .filter(([label, balance]) => balance < 0 && !rare.includes(label))
      .map(([label]) => label);
  const seconds =
    WINDOW_SECONDS.find((it) => tooShortFor(it).length === 0) ?? SHORTEST_WINDOW_SECONDS;
  const longer = WINDOW_SECONDS.findLast((length) => length > seconds);
  if (longer) {
    warn?.(
      `Windows last ${seconds} s, since most stretches of ${quoteAll(tooShortFor(longer))} are under ${longer} s. Choose another length with the window option.`,
    );
  }
  return seconds;
}

function sumByLabel(
  recordings: readonly Recording[],
  measure: (seconds: number) => number,
): [string, number][] {
  const sums = new Map<string, number>();
  for (const { start, end, label } of recordings.flatMap(({ stretches }) => stretches)) {
    sums.set(label, (sums.get(label) ?? 0) + measure(end - start));
  }
  return [...sums];
}
