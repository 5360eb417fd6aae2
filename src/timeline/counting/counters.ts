import { checkInteger, checkKnownOptions } from '../../base/checks.js';
import { HarError } from '../../base/error.js';
import { openFeed, openIntake, type SampleSource } from '../../pipeline/intake.js';
import { checkChannels } from '../../signal/channels.js';
import { checkRecording } from '../../signal/create-recording.js';
import type { Recording, Samples } from '../../signal/recording.js';
import { ACCELERATION, GRAVITY } from '../../signal/units.js';
import {
  BLOCK_SECONDS,
  findRepetitions,
  middleOf,
  nextBlock,
  paceOf,
  type Pace,
  type Span,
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
  checkRecording(recording);
  return toCount(repetitionsIn(recording, readPace(options)).map(middleOf));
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
  checkRecording(recording);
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

/** The repetitions of a recording that is one set. */
function repetitionsIn(recording: Recording, pace?: Pace): Span[] {
  return findAll(recording, repetitionMethod(pace));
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
interface Method<Item> {
  name: string;
  needsGravity: boolean;
  /** A shorter gap in the samples is bridged. */
  maxGapSeconds?: number;
  timeOf(item: Item): number;
  open(
    track: Track,
    take: (item: Item) => void,
  ): { advance(ended?: boolean): void; pending(): Item[] };
}

const STEPS: Method<number> = {
  name: 'steps',
  needsGravity: true,
  timeOf: (time) => time,
  open(track, take) {
    const { advance, pending } = createStepFinder(track, take);
    return {
      advance(ended) {
        advance(ended);
        track.forget(track.end - STEP_MEMORY_SECONDS);
      },
      pending,
    };
  },
};

function repetitionMethod(pace?: Pace): Method<Span> {
  const open: Method<Span>['open'] = (track, take) => {
    let [start, continues] = [track.origin, false];
    const pending = (): Span[] =>
      findRepetitions(track, { start, end: track.end }, { pace, continues });
    function advance(ended = false): void {
      if (!ended && track.end < start + BLOCK_SECONDS) return;
      const found = pending();
      start = ended ? track.end : nextBlock(start, found);
      found.filter((it) => middleOf(it) < start).forEach((it) => take(it));
      continues = found.some(({ end }) => end === start);
      track.forget(start);
    }
    return { advance, pending };
  };
  return { name: 'repetitions', needsGravity: false, maxGapSeconds: 2, timeOf: middleOf, open };
}

function readPace(options: RepetitionOptions = {}): Pace | undefined {
  checkKnownOptions('Counting repetitions', options, { example: true });
  if (options.example === undefined) return undefined;
  checkKnownOptions('The example', options.example, { recording: true, count: true });
  const { recording, count } = options.example;
  checkRecording(recording);
  checkExampleCount(count);
  const cycles = repetitionsIn(recording);
  if (cycles.length === 0) throw nothingRepeats(recording.source ?? 'The example', count);
  return paceOf(cycles, count);
}

function findAll<Item>(recording: Recording, method: Method<Item>): Item[] {
  const { feed, finish } = openRuns(recording, method);
  feed.pushChunk(recording);
  return finish();
}

function openCounter<Item>(source: SampleSource, method: Method<Item>): Counter {
  let count: Count | undefined;
  const { feed, soFar, finish } = openRuns(source, method, () => (count = undefined));
  const report = (): Count => (count ??= toCount(soFar().map(method.timeOf)));
  return {
    push: (time, values) => (feed.push(time, values), report()),
    pushChunk: (samples) => (feed.pushChunk(samples), report()),
    end: () => toCount(finish().map(method.timeOf)),
  };
}

function openRuns<Item>(
  source: SampleSource,
  { name, needsGravity, maxGapSeconds, open }: Method<Item>,
  onChange?: () => void,
): { feed: ReturnType<typeof openFeed>; soFar(): Item[]; finish(): Item[] } {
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
  const found: Item[] = [];
  let track: Track | undefined;
  let run: ReturnType<typeof open> | undefined;
  const intake = openIntake(input, source, { seconds: 0.25 });
  const feed = openFeed(intake, source, (windows) => {
    windows.starts.forEach((start, w) => {
      if (!track?.continuesIn(windows, w)) {
        run?.advance(true);
        track = new Track(start, [...names.keys()]);
        run = open(track, (item) => found.push(item));
      }
      track.extend(windows, w);
      run?.advance();
    });
    onChange?.();
  });
  return {
    feed,
    soFar: () => found.concat(run?.pending() ?? []),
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

function toCount(times: number[]): Count {
  return { count: times.length, times };
}
