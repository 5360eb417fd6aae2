import {
  checkChoice,
  checkKnownOptions,
  checkPositive,
  type OptionNames,
  quoteAll,
} from '../../base/checks.js';
import { HarError } from '../../base/error.js';
import { significant } from '../../base/rounding.js';
import { checkRecording, checkTimes } from '../create-recording.js';
import { measurePace, type Pace } from '../rate.js';
import type { Channel, Recording, Samples } from '../recording.js';
import type { Unclassified } from '../unclassified.js';
import { PlanarBuffer, SampleQueue } from './buffers.js';
import { Decimator, FILTER_REACH } from './decimator.js';
import { Interpolator } from './interpolator.js';
import { HoleFiller, MISSING_VALUES, type MissingValues } from './missing-values.js';
import { ClockRecovery } from './packets.js';
import { checkRepeats, RunClock } from './run-clock.js';

/** How samples are brought to an even rate. */
export interface ResampleOptions {
  /** Samples per second of the result. */
  rateHz: number;
  /**
   * How missing values are filled. Default `'interpolate'`, under which a motion channel that is
   * missing for over a second counts as a gap, and any other is held after ten.
   */
  missing?: MissingValues;
  /** A longer step between samples is a gap. Default 0.35 s, or four of the source's periods. */
  maxGapSeconds?: number;
}

/** For `checkKnownOptions`. */
export const RESAMPLE_OPTIONS: OptionNames<ResampleOptions> = {
  rateHz: true,
  missing: true,
  maxGapSeconds: true,
};

/** Settings of a resampler that only the library's own callers give. */
export interface ResamplerOptions extends ResampleOptions {
  /** Slower parts of the source are passed over, and a source with no other part is an error. */
  leastRateHz?: number;
  /** Unless `maxGapSeconds` is given, an occasional stall of up to this length is no gap either. */
  stallSeconds?: number;
  /** Where the samples come from, for error messages. */
  source?: string;
}

/** Takes what a resampler makes, run by run. */
export interface RunSink {
  /** Where even samples are appended. Those that could not be filled are `NaN`. */
  readonly buffer: PlanarBuffer;
  /** Whether a run's last sample stands for the whole period that it begins. */
  readonly holdsLast: boolean;
  /** The samples appended next start a new run, at this time. */
  begin(origin: number): void;
  /** Samples may have been appended. */
  grew?(): void;
  /** Samples were passed over. */
  skip?(span: Unclassified): void;
}

/** A source this little faster than the result has nothing to alias into the band that is kept. */
const UNFILTERED_RATIO = 1.1;
const MAX_RATIO = 10_000;
const RATE_SLACK = 1.1;
const SLOW_MEASUREMENTS = 8;
const BLOCK_VALUES = 16_384;

interface Run {
  clock: RunClock;
  interpolator: Interpolator;
  decimator?: Decimator;
  period: number;
}

/**
 * Brings a recording to an even rate by its timestamps, filtering out what a lower rate could not
 * hold. Nothing is invented across a gap or a clock jump: the grid starts again after it.
 * Samples that are already on the grid pass through unchanged.
 *
 * @example
 * const even = resample(recording, { rateHz: 20 });
 */
export function resample(recording: Recording, options: ResampleOptions): Recording {
  checkRecording(recording);
  checkKnownOptions('resample', options, RESAMPLE_OPTIONS);
  const { channels, source } = recording;
  checkTimes(recording.times, source);
  const buffer = new PlanarBuffer(channels.length);
  const runs: { origin: number; offset: number }[] = [];
  const resampler = new Resampler(
    channels,
    { ...options, source },
    {
      buffer,
      holdsLast: false,
      begin: (origin) => runs.push({ origin, offset: buffer.length }),
    },
  );
  resampler.push(recording);
  resampler.end();

  const times = new Float64Array(buffer.length);
  runs.forEach(({ origin, offset }, run) => {
    const end = runs[run + 1]?.offset ?? times.length;
    for (let i = offset; i < end; i++) times[i] = origin + (i - offset) / options.rateHz;
  });
  const values = new Float32Array(times.length * channels.length);
  buffer.signal.forEach((channel, c) => {
    for (let i = 0; i < times.length; i++) values[i * channels.length + c] = channel[i];
  });
  return { ...recording, times, values };
}

/**
 * Brings samples to an even rate as they arrive. Each decision rests on the samples alone, never
 * on where a chunk ended, so any chunking gives the same result to the last bit.
 */
export class Resampler {
  private readonly queue: SampleQueue;
  private readonly recovery: ClockRecovery;
  private readonly filler: HoleFiller;
  private readonly place: string;
  private run?: Run;
  private decimator?: Decimator;
  /** The queue index of the first sample that is still needed. */
  private start = 0;
  private runs = 0;
  private slow = { measurements: 0, rateHz: 0 };
  private fastEnough = false;

  constructor(
    channels: readonly Channel[],
    private readonly options: ResamplerOptions,
    private readonly sink: RunSink,
  ) {
    const { rateHz, missing = 'interpolate', maxGapSeconds, source } = options;
    checkPositive('rateHz', rateHz);
    checkChoice('missing', missing, MISSING_VALUES);
    if (maxGapSeconds !== undefined) checkPositive('maxGapSeconds', maxGapSeconds);
    this.place = source ?? 'The recording';
    this.queue = new SampleQueue(channels.length);
    this.recovery = new ClockRecovery(this.queue);
    this.filler = new HoleFiller(this.queue, channels, missing);
  }

  /** How far the samples must have come, at the least, for the result to reach `time`. */
  neededFor(time: number): number {
    if (!this.run) return -Infinity;
    return this.run.decimator ? time + FILTER_REACH / this.options.rateHz : time;
  }

  /** Takes the next samples. */
  push(samples: Samples): void {
    const { times } = samples;
    const block = Math.ceil(BLOCK_VALUES / this.queue.width);
    for (let from = 0; from < times.length; from += block) {
      this.queue.append(samples, from, Math.min(from + block, times.length));
      this.drain(false);
    }
  }

  /** Finishes the samples so far, as if a gap followed. */
  split(): void {
    this.drain(true);
  }

  /** Refuses a source that has been too slow for some time, and never fast enough. */
  check(): void {
    if (!this.fastEnough && this.slow.measurements >= SLOW_MEASUREMENTS) throw this.tooSlow();
  }

  /** Finishes the samples, and refuses a source that was of no use at all. */
  end(): void {
    this.split();
    if (!this.fastEnough && this.slow.measurements > 0) throw this.tooSlow();
    const empty = this.runs > 0 ? this.filler.emptyChannels() : [];
    if (empty.length > 0) {
      throw new HarError('input', `${this.place} has no value at all for ${quoteAll(empty)}.`);
    }
  }

  private drain(last: boolean): void {
    this.recovery.advance(last);
    while (this.start < this.recovery.ready) {
      if (this.run) {
        if (!this.advance(this.run, last)) break;
      } else if (!this.measure(last)) break;
    }
    this.queue.drop(this.start);
    this.recovery.ready -= this.start;
    this.filler.shift(this.start);
    this.run?.clock.shift(this.start);
    this.run?.interpolator.shift(this.start);
    this.start = 0;
  }

  /** Carries a run as far as the queue allows, and says whether it ended. */
  private advance({ clock, interpolator, decimator, period }: Run, last: boolean): boolean {
    const { filler, sink } = this;
    const grid = decimator?.input ?? sink.buffer;
    clock.advance(this.recovery.ready, last);
    const { settled, ended } = clock;
    filler.advance(settled, ended);
    interpolator.advance(filler.filled, ended, grid);
    if (ended && sink.holdsLast) interpolator.hold(settled - 1, period, grid);
    decimator?.advance(ended, sink.buffer);
    sink.grew?.();
    this.start = ended ? settled : Math.max(this.start, interpolator.cursor - 1);
    if (ended) this.run = undefined;
    return ended;
  }

  /** Begins a run or passes over slow samples; false if more samples must come first. */
  private measure(last: boolean): boolean {
    const [{ times }, length] = [this.queue, this.recovery.ready];
    const end = enoughToMeasure(times, this.start, length, this.place) ?? (last ? length : 0);
    if (end === 0) return false;
    const pace = measurePace(times.subarray(this.start, end));
    if (pace ? pace.period > this.longestPeriod() : end > this.start + 1) {
      this.slow.measurements++;
      this.slow.rateHz = Math.max(this.slow.rateHz, pace ? 1 / pace.period : 0);
      const span = { start: times[this.start], end: times[end - 1] + (pace?.period ?? 0) };
      this.sink.skip?.({ ...span, cause: 'low-rate' });
      this.start = end;
    } else {
      this.fastEnough ||= pace !== undefined;
      this.begin(pace ?? { period: 1 / this.options.rateHz, gapSeconds: 0 });
    }
    return true;
  }

  private begin(pace: Pace): void {
    const { queue, start, place } = this;
    const { rateHz, maxGapSeconds: gapSeconds = pace.gapSeconds } = this.options;
    const { period } = pace;
    const ratio = 1 / (period * rateHz);
    if (ratio > MAX_RATIO || ratio < 1 / MAX_RATIO) {
      throw new HarError(
        'limit',
        `${place} is sampled at ${significant(1 / period)} Hz, over ${MAX_RATIO} times from the ${rateHz} Hz wanted. Are its times in seconds?`,
      );
    }
    const factor = ratio <= UNFILTERED_RATIO ? 1 : Math.max(2, Math.ceil(ratio - 0.25));
    if (factor > 1 && this.decimator?.factor !== factor) {
      this.decimator = new Decimator(queue.width, factor);
    }
    // A source that speeds up past this would alias on the grid that was chosen for it.
    const shortestPeriod = 1 / (rateHz * (2 * factor - 0.5));
    const longestPeriod = this.longestPeriod();
    const stallSeconds = this.options.maxGapSeconds ? 0 : (this.options.stallSeconds ?? 0);
    const rules = { period, gapSeconds, stallSeconds, shortestPeriod, longestPeriod };
    this.run = {
      clock: new RunClock(queue, start, rules, place),
      interpolator: new Interpolator(queue, start, factor * rateHz),
      decimator: factor > 1 ? this.decimator : undefined,
      period,
    };
    this.runs++;
    this.filler.begin(start, gapSeconds);
    this.sink.begin(queue.times[start]);
  }

  private longestPeriod(): number {
    return RATE_SLACK / (this.options.leastRateHz ?? 0);
  }

  private tooSlow(): HarError {
    const { rateHz } = this.slow;
    if (rateHz === 0) {
      return new HarError('input', `${this.place}: the times must rise, but stand still or fall.`);
    }
    const advice =
      'Are its times in seconds? For a file, see the timeUnit option and the rateHz option.';
    return new HarError(
      'mismatch',
      `${this.place} is sampled at about ${significant(rateHz)} Hz, but the model needs at least ${significant(this.options.leastRateHz ?? 0)} Hz.`,
      rateHz < 1.1 ? { option: 'timeUnit', advice } : {},
    );
  }
}

/** The index by which the clock has moved often enough to tell its pace, if it has. */
function enoughToMeasure(
  times: Float64Array,
  from: number,
  to: number,
  place: string,
): number | undefined {
  for (let i = from + 1, moves = 0, repeats = 0; i < to; i++) {
    if (times[i] === times[i - 1]) {
      checkRepeats(++repeats, times[i], place);
      continue;
    }
    repeats = 0;
    moves++;
    if (moves >= 64 || (moves >= 8 && times[i] - times[from] >= 1)) return i + 1;
  }
  return undefined;
}
