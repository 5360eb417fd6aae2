import { HarError } from '../base/error.js';
import { checkChannels, findColumns, pickColumns } from '../signal/channels.js';
import { checkRecording, checkSampleCount, checkTimes } from '../signal/create-recording.js';
import { sliceSamples } from '../signal/crop.js';
import { HICCUP_SECONDS } from '../signal/rate.js';
import type { Channel, Recording, Samples } from '../signal/recording.js';
import { cutWhole, type RecordingWindows } from '../signal/sliding-windows.js';
import { canonicalChannel, canonicalUnit } from '../signal/units.js';
import { windowSamples, type WindowSize } from '../signal/window-size.js';
import {
  createWindower,
  type TimedWindows,
  type Windower,
  type WindowerOptions,
} from '../signal/windower.js';
import { UNITS_ADVICE } from './gravity.js';
import type { Input } from './input.js';
import { Screen } from './screening.js';

/** What is known of samples before they come. */
export interface SampleSource {
  /** What each value of a sample measures, in order, in any known unit. */
  channels: readonly Channel[];
  /** Where the samples come from, for error messages. */
  source?: string;
  /** Whether they are of a file, which is judged as a whole. A live source that starts wrong is refused. */
  recorded?: boolean;
}

/** The windows to cut, and who is told of the time that they leave out. */
export type IntakeOptions = WindowSize &
  Pick<WindowerOptions, 'onUnclassified' | 'bridgeSeconds' | 'shortestSeconds'>;

/** A stall is bridged if it takes up no more than this share of a window, within these bounds. */
const STALL = { share: 0.2, leastSeconds: HICCUP_SECONDS, mostSeconds: 1 };

/**
 * The way from a source's samples to a model's windows: its channels are picked and converted, what
 * is no data is screened out, and the rest is resampled and cut. It throws a `mismatch` error when
 * the source, or its data as a whole, does not fit the model.
 */
export function openIntake(input: Input, from: SampleSource, options: IntakeOptions): Windower {
  const place = from?.source ?? 'The recording';
  checkChannels(from?.channels, place);
  const { channels, rateHz } = input;
  const columns = findColumns(
    from,
    channels.map(({ name }) => name),
  );
  const factors = columns.map((column, c) => factorFor(from.channels[column], channels[c], place));
  const width = from.channels.length;
  const asIs = width === columns.length && columns.every((at, c) => at === c && factors[c] === 1);

  const seconds = windowSamples(options, rateHz).samples / rateHz;
  const stallSeconds = Math.min(
    Math.max(STALL.share * seconds, STALL.leastSeconds),
    STALL.mostSeconds,
  );
  const windower = createWindower(channels, { ...options, ...input, stallSeconds, source: place });
  const screen = new Screen(input, { place, stallSeconds }, windower);
  return {
    ...windower,
    push({ times, values }) {
      screen.push({ times, values: asIs ? values : pickColumns(values, width, columns, factors) });
    },
    split() {
      screen.split();
      return windower.split();
    },
    check() {
      if (from.recorded) return;
      windower.check();
      screen.check(false);
    },
    end() {
      screen.split();
      screen.check(true);
      return windower.end();
    },
  };
}

/** All the windows of a recording, or of its labelled stretches, through {@link openIntake}. */
export function cutRecording(
  input: Input,
  recording: Recording,
  { labelled, ...options }: IntakeOptions & { labelled?: boolean },
): RecordingWindows {
  checkRecording(recording);
  return cutWhole(openIntake(input, recording, options), recording, labelled);
}

/** The front end of a live session. After `end`, or an error in the data, every call throws. */
export interface Feed {
  push(time: number, values: ArrayLike<number | null>): void;
  pushChunk(samples: Samples): void;
  end(): void;
}

/** A large chunk is worked through this many values at a time, which bounds memory. */
const PIECE_VALUES = 2 ** 17;
const WAITING_SAMPLES = 256;

/** Checks a caller's samples, and calls `take` as soon as they complete one or more windows. */
export function openFeed(
  intake: Windower,
  { channels, source: place = 'The recording' }: SampleSource,
  take: (windows: TimedWindows) => void,
): Feed {
  const width = channels.length;
  // Single samples wait here until one of them could complete a window.
  const times = new Float64Array(WAITING_SAMPLES);
  const values = new Float32Array(WAITING_SAMPLES * width);
  let [count, due] = [0, -Infinity];
  let stopped: unknown;
  const offer = (windows: TimedWindows): void => {
    if (windows.offsets.length > 0) take(windows);
  };
  const pass = (samples: Samples): void => {
    intake.push(samples);
    offer(intake.take());
  };

  function flush(chunk?: Samples, last = false): void {
    if (stopped) throw stopped;
    try {
      if (count > 0) pass(sliceSamples({ times, values }, 0, count));
      const piece = Math.ceil(PIECE_VALUES / width);
      for (let at = 0; chunk && at < chunk.times.length; at += piece) {
        pass(sliceSamples(chunk, at, at + piece));
      }
      if (last) offer(intake.end());
      else intake.check();
    } catch (error) {
      throw (stopped = error);
    }
    count = 0;
    due = intake.dueTime();
    if (last) stopped = new HarError('input', 'This live session has ended. Start a new one.');
  }

  let latest = -Infinity;
  return {
    push(time, sample) {
      if (stopped) throw stopped;
      if (!Number.isFinite(time)) {
        throw new HarError(
          'input',
          `${place}: a time must be a number of seconds, but is ${time}.`,
        );
      }
      if (sample?.length !== width) {
        const expected = `an array of ${width} values, one per channel`;
        throw new HarError(
          'input',
          `${place}: expected ${expected}, but got ${JSON.stringify(sample)}.`,
        );
      }
      for (let c = 0; c < width; c++) values[count * width + c] = sample[c] ?? NaN;
      times[count++] = time;
      const wentBack = time < latest;
      latest = time;
      if (time >= due || wentBack || count === WAITING_SAMPLES) flush();
    },
    pushChunk: (samples) => flush(typed(samples, width, place)),
    end: () => flush(undefined, true),
  };
}

/** Plain arrays, as JavaScript callers may give them, are converted. */
function typed(samples: Samples, width: number, place: string): Samples {
  const { times, values } = (samples ?? {}) as Record<keyof Samples, ArrayLike<number | null>>;
  if (typeof times?.length !== 'number' || typeof values?.length !== 'number') {
    throw new HarError('input', `${place}: a chunk of samples needs the arrays times and values.`);
  }
  checkSampleCount(times.length, values.length, width, place);
  checkTimes(times as ArrayLike<number>, place);
  return {
    times: times instanceof Float64Array ? times : Float64Array.from(times, Number),
    values: values instanceof Float32Array ? values : Float32Array.from(values, (it) => it ?? NaN),
  };
}

function factorFor(given: Channel, needed: Channel, place: string): number {
  const { channel, factor } = canonicalChannel(given);
  if (channel.unit === needed.unit) return factor;
  const mismatch = (problem: string, advice = UNITS_ADVICE.advice): HarError =>
    new HarError('mismatch', `${place}: ${problem}`, { option: 'units', advice });
  if (channel.unit === null) {
    throw mismatch(
      `the unit of "${given.name}" is not known, and the model needs it to convert to ${needed.unit}.`,
      'State it with the units option.',
    );
  }
  if (needed.unit === null) {
    if (!canonicalUnit(channel.unit)) return factor;
    throw mismatch(
      `"${given.name}" is in ${given.unit}, but the model was trained on values of unknown unit.`,
      'Train it again with the units option.',
    );
  }
  if (channel.unit.toLowerCase() === needed.unit.toLowerCase()) return factor;
  throw mismatch(
    `"${given.name}" is in ${given.unit}, which cannot be converted to the model's ${needed.unit}. That unit may be wrong.`,
  );
}
