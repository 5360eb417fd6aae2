import { checkInteger, checkKnownOptions } from '../../base/checks.js';
import { HarError } from '../../base/error.js';
import { openFeed, openIntake, type Feed, type SampleSource } from '../../pipeline/intake.js';
import { checkChannels } from '../../signal/channels.js';
import { checkRecording } from '../../signal/create-recording.js';
import type { Recording, Samples } from '../../signal/recording.js';
import { ACCELERATION, GRAVITY } from '../../signal/units.js';
import type { Span } from '../segments.js';
import {
  BLOCK_SECONDS,
  createGuesser,
  findRepetitions,
  middleOf,
  nextBlock,
  paceOf,
  type Pace,
  type Search,
} from './repetitions.js';
import { createStepFinder, STEP_MEMORY_SECONDS } from './steps.js';
import { findAccelerometer, RATE_HZ, Track } from './track.js';

/** How often something was done, and when. */
export interface Count {
  /** How many there were. */
  count: number;
  /** The time of each step, or the middle of each repetition, in seconds on the recording's clock. */
  times: number[];
}

/** Counts as samples come. Later samples may revise the count; the last equals a whole recording's. */
export interface Counter {
  /** Takes one sample, and returns the count so far: the same object, until it may have changed. */
  push(time: number, values: ArrayLike<number | null>): Count;
  /** Takes many samples. Their arrays may be reused afterwards. */
  pushChunk(samples: Samples): Count;
  /** Returns the final count. No sample may follow. */
  end(): Count;
}

/** What is known of the repetitions beforehand. */
export interface RepetitionOptions {
  /** A set of the same exercise with its count, which settles what counts as one repetition. */
  example?: {
    /** The set. */
    recording: Recording;
    /** How many repetitions it has. */
    count: number;
  };
}

/**
 * Counts the repetitions in one set of any exercise or other repeated movement. Idling before, after
 * and within the set is passed over. Motion that does not repeat counts 0.
 *
 * @example
 * const { count, times } = countRepetitions(recording);
 */
export function countRepetitions(recording: Recording, options?: RepetitionOptions): Count {
  return toCount(findAll(recording, repetitionMethod(readPace(options))));
}

/**
 * Counts the repetitions of one set live. From the third on, each is in the count about when it ends.
 *
 * @example
 * const counter = createRepetitionCounter({ channels });
 * show(counter.push(time, [x, y, z]).count);
 */
export function createRepetitionCounter(
  source: SampleSource,
  options?: RepetitionOptions,
): Counter {
  return openCounter(source, repetitionMethod(readPace(options)));
}

/**
 * Counts the steps in any recording of an accelerometer with gravity, wherever it is worn or carried.
 *
 * @example
 * const { count, times } = countSteps(recording);
 */
export function countSteps(recording: Recording): Count {
  return toCount(findAll(recording, STEPS));
}

/**
 * Counts steps live, about three seconds behind them.
 *
 * @example
 * const counter = createStepCounter({ channels });
 * show(counter.push(time, [x, y, z]).count);
 */
export function createStepCounter(source: SampleSource): Counter {
  return openCounter(source, STEPS);
}

/** Refuses a count that no example could teach by. */
export function checkExampleCount(count: number): void {
  checkInteger("The example's count", count, 2);
}

/** The refusal of an example with a count, in which nothing repeats. */
export function nothingRepeats(place: string, count: number): HarError {
  return new HarError(
    'input',
    `${place} is said to have ${count} repetitions, but no movement repeats in it.`,
  );
}

/** A way to count in each unbroken run of samples. */
interface Method {
  name: string;
  needsGravity: boolean;
  /** A shorter gap in the samples is bridged. */
  maxGapSeconds?: number;
  /** Adds to `found` what is certain. What is pending may yet be revised. */
  open(track: Track, found: Span[]): { advance(ended?: boolean): void; pending(): Span[] };
}

const instant = (time: number): Span => ({ start: time, end: time });

const STEPS: Method = {
  name: 'steps',
  needsGravity: true,
  open(track, found) {
    const finder = createStepFinder(track, (time) => found.push(instant(time)));
    return {
      advance(ended) {
        finder.advance(ended);
        track.forget(track.end - STEP_MEMORY_SECONDS);
      },
      pending: () => finder.pending().map(instant),
    };
  },
};

/** A set may start after long idling, and should be noticed soon all the same. */
const PATIENCE = 1 / 64;

function repetitionMethod(pace?: Pace): Method {
  const open: Method['open'] = (track, found) => {
    let [start, continues] = [track.origin, false];
    const guess = createGuesser(track, PATIENCE);
    const search = (): Search => {
      const core = { start, end: track.end };
      return { core, reach: core, pace, continues };
    };
    function advance(ended = false): void {
      if (!ended && track.end < start + BLOCK_SECONDS) return;
      const all = findRepetitions(track, search());
      start = ended ? track.end : nextBlock(start, all);
      found.push(...all.filter((it) => middleOf(it) < start));
      continues = all.some(({ end }) => end === start);
      track.forget(start);
    }
    return { advance, pending: () => guess(search()) };
  };
  return { name: 'repetitions', needsGravity: false, maxGapSeconds: 2, open };
}

function readPace(options: RepetitionOptions = {}): Pace | undefined {
  checkKnownOptions('Counting repetitions', options, { example: true });
  if (options.example === undefined) return undefined;
  checkKnownOptions('The example', options.example, { recording: true, count: true });
  const { recording, count } = options.example;
  checkExampleCount(count);
  const cycles = findAll(recording, repetitionMethod());
  if (cycles.length === 0) throw nothingRepeats(recording.source ?? 'The example', count);
  return paceOf(cycles, count);
}

function findAll(recording: Recording, method: Method): Span[] {
  checkRecording(recording);
  const { feed, finish } = openRuns(recording, method);
  feed.pushChunk(recording);
  return finish();
}

function openCounter(source: SampleSource, method: Method): Counter {
  const { feed, soFar, finish } = openRuns(source, method);
  return {
    push: (time, values) => (feed.push(time, values), soFar()),
    pushChunk: (samples) => (feed.pushChunk(samples), soFar()),
    end: () => toCount(finish()),
  };
}

function openRuns(
  source: SampleSource,
  { name, needsGravity, maxGapSeconds, open }: Method,
): { feed: Feed; soFar(): Count; finish(): Span[] } {
  const place = source?.source ?? 'The recording';
  checkChannels(source?.channels, place);
  const names = findAccelerometer(source.channels).map((column) => source.channels[column].name);
  if (names.length === 0 || (needsGravity && !hasGravity(names))) {
    const needed = needsGravity ? 'three axes of acceleration with gravity' : 'an accelerometer';
    throw new HarError(
      'mismatch',
      `${place}: counting ${name} needs ${needed}, such as acc_x, acc_y and acc_z.`,
    );
  }
  const input = {
    channels: names.map((axis) => ({ name: axis, unit: ACCELERATION })),
    rateHz: RATE_HZ,
    leastRateHz: RATE_HZ / 2,
    missing: 'interpolate' as const,
    maxGapSeconds,
    gravity: hasGravity(names)
      ? [{ sensor: names[0].slice(0, -'_x'.length), strength: GRAVITY }]
      : [],
  };
  const found: Span[] = [];
  let count: Count | undefined;
  let track: Track | undefined;
  let run: ReturnType<typeof open> | undefined;
  const intake = openIntake(input, source, { seconds: 0.25 });
  const feed = openFeed(intake, source, (windows) => {
    windows.starts.forEach((start, w) => {
      if (!track?.continuesIn(windows, w)) {
        run?.advance(true);
        track = new Track(start, [...names.keys()]);
        run = open(track, found);
      }
      track.extend(windows, w);
      run?.advance();
    });
    count = undefined;
  });
  return {
    feed,
    soFar: () => (count ??= lazyCount(found, run?.pending() ?? [])),
    finish() {
      feed.end();
      run?.advance(true);
      return found;
    },
  };
}

function hasGravity(axes: readonly string[]): boolean {
  return axes.length === 3 && !axes[0].includes('linear_acc');
}

function toCount(spans: readonly Span[]): Count {
  return { count: spans.length, times: spans.map(middleOf) };
}

/** Listing the times at every change would take ever longer, so that waits until they are read. */
function lazyCount(growing: readonly Span[], pending: readonly Span[]): Count {
  const { length } = growing;
  let times: number[] | undefined;
  return {
    count: length + pending.length,
    get times() {
      return (times ??= growing.slice(0, length).concat(pending).map(middleOf));
    },
  };
}
