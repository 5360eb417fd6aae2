import { HarError } from '../base/error.js';
import { checkSampleCount } from '../signal/create-recording.js';
import { sliceSamples } from '../signal/crop.js';
import type { Samples } from '../signal/recording.js';
import { checkTime } from '../signal/resampler.js';
import type { TimedWindows, Windower } from '../signal/windower.js';
import type { SampleSource } from './intake.js';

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

  function flush(chunk?: Samples, last = false): void {
    if (stopped) throw stopped;
    try {
      if (count > 0) offer(intake.push(sliceSamples({ times, values }, 0, count)));
      const piece = Math.ceil(PIECE_VALUES / width);
      for (let at = 0; chunk && at < chunk.times.length; at += piece) {
        offer(intake.push(sliceSamples(chunk, at, at + piece)));
      }
      if (last) offer(intake.end());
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
      checkTime(time, place);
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
  const orMissing = (value: number | null): number => value ?? NaN;
  return {
    times: times instanceof Float64Array ? times : Float64Array.from(times, orMissing),
    values: values instanceof Float32Array ? values : Float32Array.from(values, orMissing),
  };
}
