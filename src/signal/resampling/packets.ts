import { quantile } from '../../numeric/series/quantile.js';
import type { SampleQueue } from './buffers.js';

/** The most samples that may wait for a later time. */
export const MOST_WAITING = 10_000;
/** A longer pause is a gap, whatever follows it. */
const LONGEST_PAUSE_SECONDS = 12;
/** A time that falls by more than this is a clock jump. */
const JUMP_SECONDS = -0.35;
/** No link is slower than this between the samples of a large packet. */
const LONGEST_TRANSFER_SECONDS = 0.008;
const LEAST_JITTER_SECONDS = 0.1;
/** How long delayed packets may take to catch up before some count as lost. */
const CATCH_UP_SECONDS = 1;
/** The time constant of the loop that follows the sender's clock. */
const LOOP_SECONDS = 2;

/** How samples come when they are stamped on arrival, several at a time. */
export interface Packets {
  /** The seconds between samples on the sender's clock. */
  period: number;
  /** The usual seconds between packets. */
  interval: number;
  /**
   * Added to a packet's stamp, this gives the time of its last sample. It is 0 unless all its
   * samples share the stamp, which is then read as the tick of a coarse clock that they follow.
   */
  lead: number;
}

/** The packets that some times begin with, if they do. */
export function findPackets(times: Float64Array): Packets | undefined {
  return packetsIn(times.subarray(0, enoughToTell(times) ?? times.length));
}

/**
 * Recovers the sender's even clock from times of arrival, in place. Packets are followed by a
 * second-order phase-locked loop, which averages out their jitter. In a stream that is otherwise
 * even, only a burst that makes up for a stall is moved.
 */
export class ClockRecovery {
  /** Times before this queue index are final. */
  ready = 0;
  private mode: 'unknown' | 'even' | 'packets' = 'unknown';
  private packets?: Packets;
  private period = 0;
  /** The final time of the sample before `ready`. */
  private previous = NaN;
  /** The same by the loop's clock; `NaN` before its first packet. */
  private phase = NaN;

  constructor(private readonly queue: SampleQueue) {}

  /** Takes in what has been queued; `last` says that a gap follows it. */
  advance(last: boolean): void {
    while (this.ready < this.queue.length) {
      const times = this.queue.times.subarray(this.ready, this.queue.length);
      const step =
        this.mode === 'even' ? this.pass : this.mode === 'packets' ? this.lock : this.tell;
      const { mode } = this;
      const count = step.call(this, times, last);
      if (count === 0 && this.mode === mode) return;
      if (count > 0) this.previous = times[count - 1];
      this.ready += count;
    }
    if (last) [this.mode, this.previous] = ['unknown', NaN];
  }

  // Each of these takes the waiting times, and says how many of them it made final.

  private tell(times: Float64Array, last: boolean): number {
    const count = enoughToTell(times) ?? (last ? times.length : 0);
    if (count === 0) return 0;
    const head = times.subarray(0, count);
    const found = packetsIn(head);
    // Too few packets to measure are taken to be like those before them.
    const isLikeBefore = this.packets && isBursty(head, this.packets.period);
    this.packets = found ?? (isLikeBefore ? this.packets : undefined);
    this.mode = this.packets ? 'packets' : 'even';
    this.period = this.packets?.period ?? (count > 1 ? quantile(stepsOf(head), 0.5) : 0);
    this.phase = NaN;
    return this.packets ? 0 : 1;
  }

  private pass(times: Float64Array, last: boolean): number {
    const { period, previous } = this;
    const stall = Math.max(3 * period, LEAST_JITTER_SECONDS);
    const pause = times[0] - previous;
    let count = 1;
    if (!(pause > stall)) {
      while (count < times.length && times[count] - times[count - 1] <= stall) count++;
      return count;
    }
    const most = Math.min((1.5 * pause) / period + 2, MOST_WAITING);
    while (count < times.length && count <= most && isTight(times, count, period)) count++;
    if (count === times.length && count <= most && !last) return 0;
    if (count < 3) return 1;
    // The source may have turned to packets, or to another rate.
    this.mode = 'unknown';
    if (count > most || pause > LONGEST_PAUSE_SECONDS) return 0;
    const end = times[count - 1];
    spread(times, count, Math.max(previous, end - count * period), end);
    return count;
  }

  private lock(times: Float64Array, last: boolean): number {
    const { period, previous } = this;
    const { interval, lead } = this.packets as Packets;
    const count = this.packetEnd(times, 0, last);
    if (count === 0) return 0;
    const seconds = count * period;
    if (isNaN(this.phase)) this.phase = times[0] - seconds;
    let error = times[0] - this.phase - seconds;
    if (Math.abs(error) > jitterOf(interval)) {
      const isDelayed = error > 0 && this.catchesUp(times, count, error, last);
      if (isDelayed === false) this.mode = 'unknown';
      if (!isDelayed) return 0;
      error = 0;
    }
    const gain = Math.min(0.3, seconds / LOOP_SECONDS);
    const start = this.phase + lead;
    this.phase += seconds + gain * error;
    this.period *= 1 + Math.max(-0.1, (gain * gain * error) / (4 * seconds));
    const end = this.phase + lead;
    spread(times, count, previous > start && previous < end ? previous : start, end);
    return count;
  }

  /** Whether a packet after a late one is on time again; `undefined` until that can be told. */
  private catchesUp(
    times: Float64Array,
    from: number,
    error: number,
    last: boolean,
  ): boolean | undefined {
    const { interval } = this.packets as Packets;
    // A final packet that was cut short only seems late.
    if (from === times.length) return last ? error < interval : undefined;
    while (from < MOST_WAITING && from < times.length && !isBreak(times, from)) {
      const end = this.packetEnd(times, from, last);
      if (end === 0) return undefined;
      if (times[from] - this.phase - end * this.period <= jitterOf(interval)) return true;
      if (times[from] - times[0] >= CATCH_UP_SECONDS) return false;
      from = end;
    }
    return false;
  }

  /** The index after the packet that starts at `from`, or 0 if more of it may come. */
  private packetEnd(times: Float64Array, from: number, last: boolean): number {
    const latest = times[from] + Math.max((this.packets as Packets).interval, CATCH_UP_SECONDS);
    for (let i = from + 1; i < times.length; i++) {
      if (!isTight(times, i, this.period) || times[i] > latest || i - from >= MOST_WAITING)
        return i;
    }
    return last ? times.length : 0;
  }
}

/** How many of the first times tell whether they come in packets, if there are as many yet. */
function enoughToTell(times: Float64Array): number | undefined {
  let longest = 0;
  let suspected = false;
  for (let i = 1; i < times.length; i++) {
    if (isBreak(times, i) || i >= MOST_WAITING) return i;
    const elapsed = times[i] - times[0];
    longest = Math.max(longest, times[i] - times[i - 1]);
    if (elapsed < 1 || i < 8) continue;
    suspected ||= isBursty(times.subarray(0, i + 1), elapsed / i);
    if (!suspected || elapsed >= Math.max(3, 3.5 * longest)) return i + 1;
  }
  return undefined;
}

function packetsIn(times: Float64Array): Packets | undefined {
  const meanStep = (times[times.length - 1] - times[0]) / (times.length - 1);
  if (!(meanStep > 0) || !isBursty(times, meanStep)) return undefined;
  const starts = [...times.keys()].filter((i) => i === 0 || !isTight(times, i, meanStep));
  // A packet is sent once it is full, so its samples were taken since the one before it came.
  const whole = starts.slice(1, -1).map((start, k) => ({
    size: starts[k + 2] - start,
    wait: times[start] - times[starts[k]],
    transfer: times[starts[k + 2] - 1] - times[start],
  }));
  if (whole.length < 2) return undefined;
  const median = (of: (packet: (typeof whole)[0]) => number): number =>
    quantile(whole.map(of), 0.5);
  const [size, interval] = [median((it) => it.size), median((it) => it.wait)];
  const transfer = median((it) => it.transfer) / (size - 1);
  // Short pieces of an even recording, with gaps between them, are no packets.
  if (size < 1.5 || (transfer > LONGEST_TRANSFER_SECONDS && interval > 0.5)) return undefined;
  const rough = median((it) => it.wait / it.size);
  const excess = whole.map((it) => it.wait - it.size * rough);
  const unbroken = whole.filter(
    (_, k) => Math.min(excess[k], excess[k] + (excess[k + 1] ?? 0)) <= jitterOf(interval),
  );
  const sum = (key: 'wait' | 'size'): number => unbroken.reduce((all, it) => all + it[key], 0);
  const period = sum('wait') / sum('size');
  if (!(period > 0)) return undefined;
  const sharesStamp = whole.every((it) => it.transfer === 0);
  return { period, interval, lead: sharesStamp ? (size - 1) * period : 0 };
}

/** How far from its due time a packet may come; one that is lost puts the next further off. */
function jitterOf(interval: number): number {
  return Math.max(LEAST_JITTER_SECONDS, interval / 2);
}

/** Whether a third of the samples come on the heels of the one before. */
function isBursty(times: Float64Array, period: number): boolean {
  let tight = 0;
  for (let i = 1; i < times.length; i++) if (isTight(times, i, period)) tight++;
  return tight >= times.length / 3;
}

function isTight(times: Float64Array, index: number, period: number): boolean {
  const step = times[index] - times[index - 1];
  return step < period / 2 && step > JUMP_SECONDS;
}

function isBreak(times: Float64Array, index: number): boolean {
  const step = times[index] - times[index - 1];
  return step > LONGEST_PAUSE_SECONDS || step <= JUMP_SECONDS;
}

function stepsOf(times: Float64Array): number[] {
  return Array.from(times.subarray(1), (time, i) => time - times[i]);
}

/** Spaces the first `count` times evenly after `start`, up to `end`. */
function spread(times: Float64Array, count: number, start: number, end: number): void {
  for (let i = 0; i < count; i++) times[i] = start + ((i + 1) * (end - start)) / count;
}
