import { HarError } from '../base/error.js';
import { type Feed, openFeed, openIntake, type SampleSource } from '../pipeline/intake.js';
import { uprightMarker } from '../pipeline/upright.js';
import type { Samples, SampleStream } from '../signal/recording.js';
import type { Unclassified } from '../signal/unclassified.js';
import type { TimedWindows, Windower } from '../signal/windower.js';
import type { Settled } from '../timeline/counting/motion-segmenter.js';
import type { Total } from '../timeline/smoothing.js';
import type { Prediction, Predictor } from './predict.js';
import type { RecognizerState } from './state.js';
import {
  createTracker,
  isNew,
  type LiveOptions,
  type LiveUpdate,
  type Tracker,
} from './tracker.js';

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

/** A stream of which another thread may classify some windows, with the same recognizer. */
export interface SharedStream extends SampleStream {
  /** Gives nothing while that thread is busy, and a promise of nothing if it then fails. */
  share?: (windows: TimedWindows) => Promise<Prediction[] | undefined> | undefined;
}

/** So many chunks of a shared stream are cut while their predictions are awaited. */
const CHUNKS_AHEAD = 8;

/** Starts classifying a source's samples. */
export function openLive(
  state: RecognizerState,
  predict: Predictor,
  from: SampleSource,
  options?: LiveOptions,
): LiveSession {
  const tracker = createTracker(state, options);
  const feed = openWindows(state, from, tracker, (windows) =>
    tracker.add(windows, predict(windows)),
  );
  return {
    push(time, values) {
      feed.push(time, values);
      return tracker.report(feed.isInterrupted());
    },
    pushChunk(samples) {
      feed.pushChunk(samples);
      return tracker.report(feed.isInterrupted());
    },
    end() {
      feed.end();
      return tracker.end();
    },
    totals: tracker.totals,
  };
}

/** The updates that a live session would give for a stream, leaving out those with nothing new. */
export function streamUpdates(
  state: RecognizerState,
  predict: Predictor,
  stream: SharedStream,
  options?: LiveOptions,
  onSettled?: (slice: Settled) => void,
): AsyncGenerator<LiveUpdate> {
  const tracker = createTracker(state, options, onSettled);
  /** What the tracker is still to be told of the present chunk, in order. */
  const untold: (() => Promise<void> | void)[] = [];
  const onUnclassified = (span: Unclassified): void =>
    void untold.push(() => tracker.onUnclassified(span));
  const feed = openWindows(state, stream, { ...tracker, onUnclassified }, (windows) => {
    const answer = stream.share?.(windows) ?? predict(windows);
    untold.push(async () => tracker.add(windows, (await answer) ?? predict(windows)));
  });

  function defer(report: (isInterrupted: boolean) => LiveUpdate): Deferred {
    const [steps, isInterrupted] = [untold.splice(0), feed.isInterrupted()];
    return async () => {
      for (const step of steps) await step();
      return report(isInterrupted);
    };
  }

  async function* cutChunks(): AsyncGenerator<Deferred> {
    try {
      for await (const chunk of chunksOf(stream)) {
        feed.pushChunk(chunk);
        yield defer(tracker.report);
      }
      feed.end();
      yield defer(tracker.end);
    } catch (error) {
      yield () => Promise.reject(error);
    }
  }
  return inTurn(cutChunks(), stream.share ? CHUNKS_AHEAD : 0);
}

/** Finishes a chunk that has been cut into windows. */
type Deferred = () => Promise<LiveUpdate>;

async function* inTurn(chunks: AsyncIterable<Deferred>, ahead: number): AsyncGenerator<LiveUpdate> {
  const waiting: Deferred[] = [];
  async function* finish(count: number): AsyncGenerator<LiveUpdate> {
    for (const next of waiting.splice(0, count)) yield* [await next()].filter(isNew);
  }
  for await (const chunk of chunks) yield* finish(waiting.push(chunk) - ahead);
  yield* finish(Infinity);
}

function chunksOf({ chunks }: SampleStream): AsyncIterable<Samples> {
  if (Symbol.asyncIterator in Object(chunks) || Symbol.iterator in Object(chunks)) return chunks;
  throw new HarError('input', 'A stream needs channels, and chunks that can be iterated.');
}

/** The first half of a session, before the tracker: from samples to windows with their upright. */
function openWindows(
  { pipeline }: RecognizerState,
  from: SampleSource,
  { bridgeSeconds, onUnclassified }: Tracker,
  take: (windows: TimedWindows) => void,
): Feed & Pick<Windower, 'isInterrupted'> {
  const shortestSeconds = pipeline.features.anyLength?.[0];
  const options = { ...pipeline.window, bridgeSeconds, shortestSeconds, onUnclassified };
  const intake = openIntake(pipeline.input, from, options);
  const mark = uprightMarker(pipeline);
  const feed = openFeed(intake, from, (windows) => take(mark(windows)));
  return { ...feed, isInterrupted: intake.isInterrupted };
}
