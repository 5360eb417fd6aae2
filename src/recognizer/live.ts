import { HarError } from '../base/error.js';
import { windowCadences } from '../timeline/cadence.js';
import type { Samples, SampleStream } from '../signal/recording.js';
import { openFeed } from '../pipeline/feed.js';
import { openIntake, type SampleSource } from '../pipeline/intake.js';
import type { Pipeline } from '../pipeline/pipeline.js';
import type { Prediction, Predictor } from './predict.js';
import {
  createSmoother,
  type Segment,
  type SmoothingOptions,
  type Total,
} from '../timeline/smoothing.js';

/** What some new samples brought. */
export interface LiveUpdate {
  /** The windows that they completed; often none. */
  predictions: readonly Prediction[];
  /** The segments that became final. */
  segments: readonly Segment[];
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

/** Starts classifying a source's samples. */
export function openLive(
  { input, window }: Pipeline,
  predict: Predictor,
  from: SampleSource,
  { smoothing = {} }: LiveOptions = {},
): LiveSession {
  const maxGapSeconds = Math.max(0, Math.ceil(window.stepSamples) - window.samples) / input.rateHz;
  const smoother = smoothing ? createSmoother({ maxGapSeconds, ...smoothing }) : undefined;
  let predictions: Prediction[] = [];
  let segments: Segment[] = [];
  let quiet = nothingNew(undefined);
  const feed = openFeed(openIntake(input, from, window), from, (windows) => {
    const cadences = smoother ? windowCadences(windows) : [];
    predict(windows).forEach((prediction, w) => {
      predictions.push(prediction);
      if (smoother)
        segments.push(...smoother.push({ ...prediction, cadence: cadences[w] || null }));
    });
  });

  function report(): LiveUpdate {
    if (predictions.length + segments.length === 0) return quiet;
    quiet = nothingNew(smoother?.current());
    const update = { ...quiet, predictions, segments };
    [predictions, segments] = [[], []];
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
      segments.push(...(smoother?.end() ?? []));
      return report();
    },
    totals: () => smoother?.totals() ?? [],
  };
}

/** The updates of a session that is fed a stream, leaving out those with nothing new. */
export async function* streamUpdates(
  session: LiveSession,
  { chunks }: SampleStream,
): AsyncGenerator<LiveUpdate> {
  if (!(Symbol.asyncIterator in Object(chunks) || Symbol.iterator in Object(chunks))) {
    throw new HarError('input', 'A stream needs channels, and chunks that can be iterated.');
  }
  for await (const chunk of chunks) {
    const update = session.pushChunk(chunk);
    if (update.predictions.length > 0) yield update;
  }
  const update = session.end();
  if (update.predictions.length + update.segments.length > 0) yield update;
}

function nothingNew(current: Segment | undefined): LiveUpdate {
  return Object.freeze({ predictions: Object.freeze([]), segments: Object.freeze([]), current });
}
