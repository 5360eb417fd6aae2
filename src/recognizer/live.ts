import { checkKnownOptions } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { openFeed, openIntake, type SampleSource } from '../pipeline/intake.js';
import { describeWindows } from '../pipeline/pipeline.js';
import type { TimedWindows } from '../signal/windower.js';
import { uprightMarker } from '../pipeline/upright.js';
import type { Samples, SampleStream } from '../signal/recording.js';
import type { Unclassified } from '../signal/unclassified.js';
import { createMotionSegmenter, type Settled } from '../timeline/counting/motion-segmenter.js';
import { middleOf } from '../timeline/counting/repetitions.js';
import {
  smoothInto,
  type Segment,
  SMOOTHING_OPTIONS,
  type SmoothingOptions,
  type Total,
} from '../timeline/smoothing.js';
import { asTrained } from './candidates.js';
import { createDecisionRule } from './decision.js';
import { rhythmsOf } from './rhythms.js';
import type { RecognizerState } from './state.js';

/** What one window was taken for. */
export interface Prediction {
  /** When the window starts, in seconds on the recording's clock. */
  start: number;
  /** When it ends. */
  end: number;
  /** The most probable activity, or `null` when none fits. */
  label: string | null;
  /** The probability that the most probable activity is right. The default model allows for "something else". */
  confidence: number;
  /** The probability of each activity, given that it is one of them. They sum to 1. */
  scores: Record<string, number>;
  /** Higher the less the window looks like any activity, where the model measures that. */
  novelty?: number;
  /** The log-odds by which the default model clears its refusal limit: negative if it refuses. */
  evidence?: number;
}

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
}

/** Classifies samples as they come, in constant memory, exactly as `classify` would all at once. */
export interface LiveSession {
  /** Takes one sample: its time in seconds and one value per channel, `null` where missing. */
  push(time: number, values: ArrayLike<number | null>): LiveUpdate;
  /** Takes many samples. Their arrays may be reused afterwards. */
  pushChunk(samples: Samples): LiveUpdate;
  /** Finishes the last windows and segments. No sample may follow. */
  end(): LiveUpdate;
  /** The time per activity that is settled so far, from the longest to the shortest. */
  totals(): Total[];
}

/** Classifies windows that were cut for its recognizer. */
export type Predictor = (windows: TimedWindows) => Prediction[];

/** Binds a recognizer's candidates, and turns scores into probabilities and refusals. */
export function createPredictor(state: RecognizerState): Predictor {
  const { pipeline, model, refusal } = state;
  const names = state.candidates.map(({ name }) => name);
  if (names.length === 0) return refuseEmpty;
  const decide = createDecisionRule(model, asTrained(state), refusal, state.ignored);
  // Copying own properties keeps a name like "__proto__" an ordinary key.
  const blank = Object.fromEntries(names.map((name) => [name, 0]));
  return (windows) => {
    const seconds = windows.length / windows.rateHz;
    return decide(describeWindows(pipeline, windows)).map((decision, w) => {
      const { probabilities, best, confidence, novelty, evidence, refused } = decision;
      const start = windows.starts[w];
      const scores = { ...blank };
      for (let k = 0; k < names.length; k++) scores[names[k]] = probabilities[k];
      const label = refused ? null : names[best];
      const prediction: Prediction = { start, end: start + seconds, label, confidence, scores };
      if (novelty !== undefined) prediction.novelty = novelty;
      if (evidence !== undefined) prediction.evidence = evidence;
      return prediction;
    });
  };
}

function refuseEmpty(): never {
  throw new HarError(
    'input',
    'The recognizer has no activities. Add some with withActivity or withExamples.',
  );
}

/** Starts classifying a source's samples. */
export function openLive(
  state: RecognizerState,
  predict: Predictor,
  from: SampleSource,
  options: LiveOptions = {},
  onSettled?: (slice: Settled) => void,
): LiveSession {
  const { input, window, features } = state.pipeline;
  checkKnownOptions('A live session', options, { smoothing: true });
  const { smoothing = {} } = options;
  if (typeof smoothing !== 'boolean') checkKnownOptions('Smoothing', smoothing, SMOOTHING_OPTIONS);
  const betweenWindows = Math.max(0, Math.ceil(window.stepSamples) - window.samples) / input.rateHz;
  const { maxGapSeconds = betweenWindows } = smoothing || {};
  const segmenter = createMotionSegmenter(input, rhythmsOf(state), settle);
  const smoother = smoothing ? smoothInto(segmenter, { ...smoothing, maxGapSeconds }) : undefined;
  let news = noNews();
  let quiet = nothingNew(undefined);
  /** Spans that wait, in order, for the segments before them. */
  const lost: Unclassified[] = [];
  let unworn: Unclassified | undefined;
  const intake = openIntake(input, from, {
    ...window,
    bridgeSeconds: maxGapSeconds,
    shortestSeconds: features.anyLength?.[0],
    onUnclassified: (span) => lost.push(span),
  });
  const mark = uprightMarker(state.pipeline);
  const feed = openFeed(intake, from, (windows) => {
    predict(mark(windows)).forEach((prediction, w) => {
      news.predictions.push(prediction);
      if (!smoother) return;
      segmenter.see(windows, w);
      news.segments.push(...smoother.push(prediction));
    });
  });

  function settle(slice: Settled): void {
    const { start, end, isWorn, isGait, counted = [], steps = [] } = slice;
    onSettled?.(slice);
    if (isWorn || start > (unworn?.end ?? NaN) + maxGapSeconds + 1e-3) endUnworn();
    if (!isWorn) unworn = { start: unworn?.start ?? start, end, cause: 'not-worn' };
    if (!isGait) news.repetitions.push(...counted.map(middleOf));
    news.steps.push(...steps);
  }

  function endUnworn(): void {
    if (!unworn) return;
    let at = lost.length;
    while (lost[at - 1]?.start > unworn.start) at--;
    lost.splice(at, 0, unworn);
    unworn = undefined;
  }

  function report(): LiveUpdate {
    // No span is told before the segments that it follows.
    if (smoother && intake.isInterrupted()) news.segments.push(...smoother.end(false));
    const heldFrom = Math.min(unworn?.start ?? Infinity, segmenter.heldFrom());
    while (lost[0]?.start < heldFrom) news.unclassified.push(...lost.splice(0, 1));
    if (!isNew(news)) return quiet;
    quiet = nothingNew(smoother?.current());
    const update = { ...quiet, ...news };
    news = noNews();
    return update;
  }

  return {
    push(time, values) {
      feed.push(time, values);
      return report();
    },
    pushChunk(samples) {
      feed.pushChunk(samples);
      return report();
    },
    end() {
      feed.end();
      news.segments.push(...(smoother?.end() ?? []));
      endUnworn();
      return report();
    },
    totals: () => smoother?.totals() ?? [],
  };
}

/** The updates of a session that is fed a stream, leaving out those with nothing new. */
export async function* streamUpdates(
  session: LiveSession,
  stream: SampleStream,
): AsyncGenerator<LiveUpdate> {
  for await (const chunk of chunksOf(stream)) {
    const update = session.pushChunk(chunk);
    if (isNew(update)) yield update;
  }
  const update = session.end();
  if (isNew(update)) yield update;
}

/** The chunks of a stream. */
export function chunksOf({ chunks }: SampleStream): AsyncIterable<Samples> {
  if (Symbol.asyncIterator in Object(chunks) || Symbol.iterator in Object(chunks)) return chunks;
  throw new HarError('input', 'A stream needs channels, and chunks that can be iterated.');
}

type News = { [Key in Exclude<keyof LiveUpdate, 'current'>]: LiveUpdate[Key][number][] };

function noNews(): News {
  return { predictions: [], segments: [], unclassified: [], repetitions: [], steps: [] };
}

function isNew({ predictions, segments, unclassified }: LiveUpdate): boolean {
  return predictions.length + segments.length + unclassified.length > 0;
}

function nothingNew(current: Segment | undefined): LiveUpdate {
  const none = Object.freeze([]);
  return Object.freeze({
    predictions: none,
    segments: none,
    unclassified: none,
    repetitions: none,
    steps: none,
    current,
  });
}
