import { checkKnownOptions } from '../base/checks.js';
import type { Unclassified } from '../signal/unclassified.js';
import type { TimedWindows } from '../signal/windower.js';
import { createMotionSegmenter, type Settled } from '../timeline/counting/motion-segmenter.js';
import { middleOf } from '../timeline/counting/repetitions.js';
import {
  smoothInto,
  type Segment,
  SMOOTHING_OPTIONS,
  type SmoothingOptions,
  type Total,
} from '../timeline/smoothing.js';
import type { Prediction } from './predict.js';
import { rhythmsOf } from './rhythms.js';
import type { RecognizerState } from './state.js';

/** What some new samples brought. */
export interface LiveUpdate {
  /** The windows that they completed; often none. */
  predictions: readonly Prediction[];
  /** The segments that became final. */
  segments: readonly Segment[];
  /** The spans of time that are now known to be in no segment, and why. */
  unclassified: readonly Unclassified[];
  /** The middles of the repetitions that became final, other than a gait's steps. */
  repetitions: readonly number[];
  /** The times of the steps that became final. */
  steps: readonly number[];
  /** The best guess at the segment under way, which later samples may change. */
  current?: Segment;
}

/** Settings of live classification. */
export interface LiveOptions {
  /** How predictions become segments, or `false` to save that work and get none. */
  smoothing?: SmoothingOptions | false;
  /** `false` saves the work of guessing at the segment under way, and leaves `current` out. */
  current?: boolean;
}

/** The second half of a live session: from predictions to segments, counts and the time that is in neither. */
export interface Tracker {
  /** The longest hole between two windows that a segment goes on across. */
  bridgeSeconds: number;
  onUnclassified(span: Unclassified): void;
  add(windows: TimedWindows, predictions: Prediction[]): void;
  /** What is new, given whether time was lost since the latest window. */
  report(isInterrupted: boolean): LiveUpdate;
  end(): LiveUpdate;
  totals(): Total[];
}

/** Starts a tracker. `onSettled` is told of each slice of time once nothing about it will change. */
export function createTracker(
  state: RecognizerState,
  options: LiveOptions = {},
  onSettled?: (slice: Settled) => void,
): Tracker {
  const { input, window } = state.pipeline;
  checkKnownOptions('A live session', options, { smoothing: true, current: true });
  const { smoothing = {}, current: isGuessing = !onSettled } = options;
  if (typeof smoothing !== 'boolean') checkKnownOptions('Smoothing', smoothing, SMOOTHING_OPTIONS);
  const betweenWindows = Math.max(0, Math.ceil(window.stepSamples) - window.samples) / input.rateHz;
  const { maxGapSeconds = betweenWindows } = smoothing || {};
  const segmenter = createMotionSegmenter(input, rhythmsOf(state), settle, (segment) =>
    news.segments.push(segment),
  );
  const smoother = smoothing ? smoothInto(segmenter, { ...smoothing, maxGapSeconds }) : undefined;
  let news = noNews();
  let quiet = nothingNew(undefined);
  /** Spans that wait, in order, for the segments before them. */
  const lost: Unclassified[] = [];
  let unworn: Unclassified | undefined;

  function settle(settled: Settled): void {
    const { slice, isWorn, steps } = settled;
    const { start, end, isGait, counted } = slice;
    onSettled?.(settled);
    if (unworn && (isWorn || start > unworn.end + maxGapSeconds + 1e-3)) endUnworn();
    if (!isWorn) unworn = { start: unworn?.start ?? start, end, cause: 'not-worn' };
    if (counted && !isGait) for (const it of counted) news.repetitions.push(middleOf(it));
    if (steps) for (const time of steps) news.steps.push(time);
  }

  function endUnworn(): void {
    if (!unworn) return;
    let at = lost.length;
    while (lost[at - 1]?.start > unworn.start) at--;
    lost.splice(at, 0, unworn);
    unworn = undefined;
  }

  function report(isInterrupted: boolean): LiveUpdate {
    // No span is told before the segments that it follows.
    if (isInterrupted) smoother?.end(false);
    while (
      lost.length > 0 &&
      lost[0].start < Math.min(unworn?.start ?? Infinity, segmenter.heldFrom())
    ) {
      news.unclassified.push(...lost.splice(0, 1));
    }
    if (!isNew(news)) return quiet;
    const current = isGuessing ? smoother?.current() : undefined;
    quiet = nothingNew(current);
    const { predictions, segments, unclassified, repetitions, steps } = news;
    const update = { predictions, segments, unclassified, repetitions, steps, current };
    news = noNews();
    return update;
  }

  return {
    bridgeSeconds: maxGapSeconds,
    onUnclassified: (span) => void lost.push(span),
    add(windows, predictions) {
      for (let w = 0; w < predictions.length; w++) {
        news.predictions.push(predictions[w]);
        if (!smoother) continue;
        segmenter.see(windows, w);
        smoother.push(predictions[w]);
      }
    },
    report,
    end() {
      smoother?.end(true);
      endUnworn();
      return report(false);
    },
    totals: () => segmenter.totals(),
  };
}

type News = { [Key in Exclude<keyof LiveUpdate, 'current'>]: LiveUpdate[Key][number][] };

function noNews(): News {
  return { predictions: [], segments: [], unclassified: [], repetitions: [], steps: [] };
}

/** Whether an update has anything to tell. */
export function isNew({ predictions, segments, unclassified }: LiveUpdate): boolean {
  return predictions.length + segments.length + unclassified.length > 0;
}

const none = Object.freeze([]);

function nothingNew(current: Segment | undefined): LiveUpdate {
  return Object.freeze({
    predictions: none,
    segments: none,
    unclassified: none,
    repetitions: none,
    steps: none,
    current,
  });
}
