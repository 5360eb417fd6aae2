import { HarError } from '../../base/error.js';
import { SAME_TIME_SECONDS } from '../crop.js';
import { HICCUP_SECONDS } from '../rate.js';
import type { SampleQueue } from './buffers.js';
import { MOST_WAITING } from './packets.js';

const RATE_CHECK_SAMPLES = 256;
const LATE_PERIODS = 3;
/** A stall is bridged only after this many times its length of samples. */
const SAMPLES_PER_STALL = 3;
/** A run ends once it has fallen this many samples behind the slowest rate allowed. */
const MOST_BEHIND = 4;

/** What holds within one run: a series of samples with no gap, clock jump or change of rate. */
export interface RunRules {
  /** The usual seconds between samples. */
  period: number;
  /** The longest step that is no gap. */
  gapSeconds: number;
  /** The most time that may be lost without a gap, if that is rare. */
  stallSeconds: number;
  /** The run ends when its mean period falls below this. */
  shortestPeriod: number;
  /** The run ends when its mean period rises above this. */
  longestPeriod: number;
}

/**
 * Follows one run through a queue: makes its times rise strictly and finds where it ends.
 * Samples that share a time are spread evenly up
 * to the next time. One that is slightly late counts as sharing the time before it.
 */
export class RunClock {
  /** Times before this index are final. */
  settled: number;
  /** Whether the run is over, at index `settled`. */
  ended = false;
  private scanned: number;
  private checkedTime: number;
  private sinceCheck = 0;
  private stalledAt: number;
  private behind = 0;

  constructor(
    private readonly queue: SampleQueue,
    start: number,
    private readonly rules: RunRules,
    private readonly place: string,
  ) {
    this.settled = this.scanned = start + 1;
    this.checkedTime = this.stalledAt = queue.times[start];
  }

  /** Takes in the times before index `length`; `last` says that nothing will follow them. */
  advance(length: number, last: boolean): void {
    const { times } = this.queue;
    const { period, longestPeriod } = this.rules;
    const gap = this.rules.gapSeconds + SAME_TIME_SECONDS;
    const usual = Math.min(gap, longestPeriod);
    let { settled, sinceCheck } = this;
    let i = this.scanned;
    for (; i < length; i++) {
      if (i === settled && this.behind === 0) {
        // Nearly all steps are ordinary, and need only be counted.
        const stop = Math.min(length, i + RATE_CHECK_SAMPLES - 1 - sinceCheck);
        i = firstUnusual(times, i, stop, usual);
        sinceCheck += i - settled;
        settled = i;
        if (i === length) break;
      }
      const step = times[i] - times[settled - 1];
      const repeats = i - settled;
      if (step <= 0) {
        if (step < -LATE_PERIODS * period) break;
        checkRepeats(repeats, times[i], this.place);
        continue;
      }
      if (step > gap + repeats * period && !this.bridges(times[i], step)) break;
      if ((step > longestPeriod || this.behind > 0) && this.fallsBehind(step, repeats + 1)) break;
      sinceCheck += repeats + 1;
      if (sinceCheck >= RATE_CHECK_SAMPLES) {
        if (!this.keepsPace(times[i], sinceCheck)) break;
        sinceCheck = 0;
      }
      if (repeats > 0) spread(times, settled, i, step / (repeats + 1));
      settled = i + 1;
    }
    this.ended = last || i < length;
    if (this.ended) spread(times, settled, i, period);
    this.settled = this.ended ? i : settled;
    this.scanned = i;
    this.sinceCheck = sinceCheck;
  }

  /** Follows the queue in forgetting its first `count` samples. */
  shift(count: number): void {
    this.settled -= count;
    this.scanned -= count;
  }

  private keepsPace(time: number, samples: number): boolean {
    const period = (time - this.checkedTime) / samples;
    this.checkedTime = time;
    return period >= this.rules.shortestPeriod;
  }

  private bridges(time: number, step: number): boolean {
    const since = time - step - this.stalledAt;
    this.stalledAt = time;
    const lost = step - this.rules.period;
    const { stallSeconds } = this.rules;
    return (
      stallSeconds > HICCUP_SECONDS &&
      lost <= 1.01 * stallSeconds &&
      since >= SAMPLES_PER_STALL * lost
    );
  }

  /** A cumulative sum test, in which a single long step counts as no more than one lost sample. */
  private fallsBehind(step: number, samples: number): boolean {
    const lost = Math.min(1, step / this.rules.longestPeriod - samples);
    this.behind = Math.max(0, this.behind + lost);
    return this.behind > MOST_BEHIND;
  }
}

/** Refuses a clock that has stopped, whose samples would otherwise pile up without end. */
export function checkRepeats(repeats: number, time: number, place: string): void {
  if (repeats < MOST_WAITING) return;
  throw new HarError(
    'input',
    `${place}: ${MOST_WAITING} samples in a row have the time ${time} s. Times must advance; for a source with no clock, state its rate instead.`,
  );
}

function firstUnusual(times: Float64Array, from: number, to: number, longest: number): number {
  for (let i = from; i < to; i++) {
    const step = times[i] - times[i - 1];
    if (step <= 0 || step > longest) return i;
  }
  return to;
}

function spread(times: Float64Array, from: number, to: number, step: number): void {
  for (let i = from; i < to; i++) times[i] = times[i - 1] + step;
}
