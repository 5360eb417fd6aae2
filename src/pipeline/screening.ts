import { HarError } from '../base/error.js';
import type { Channel, Samples } from '../signal/recording.js';
import { SampleQueue } from '../signal/resampling/buffers.js';
import { axesOf } from '../signal/sensors.js';
import type { Unclassified } from '../signal/unclassified.js';
import { GRAVITY } from '../signal/units.js';
import {
  areWrong,
  type Block,
  BLOCK_SECONDS,
  gravityError,
  isOtherUnit,
  judge,
  measureBlock,
  MOST_DOUBTS,
  type SensorGravity,
  UNITS_ADVICE,
} from './gravity.js';

/** What a sample is marked as. */
const [SOUND, IMPLAUSIBLE, FROZEN, OUT_OF_RANGE, ZEROS] = [0, 1, 2, 3, 4];
const CAUSES = ['gap', 'implausible', 'frozen', 'out-of-range', 'zeros'] as const;
const READINGS = [
  '',
  'values that do not fit gravity',
  'one value',
  'values out of range',
  'zeros',
];

/** What loggers write for "no reading", also as degrees per second that were converted. */
const SENTINELS = [-9999, -99_999, -999_999].flatMap((it) => [
  it,
  Math.fround((it * Math.PI) / 180),
]);
/** In g: on any axis, and on all three alike. */
const [MOST_ON_AN_AXIS, MOST_ALIKE] = [100, 6];
const FROZEN_SECONDS = 1;
const LEAST_SAMPLES = 8;
/** A stopped clock cannot hold more samples back than this. */
const MOST_SAMPLES = 4096;
/** What is looked at before a value froze. */
const LOOK_BACK = { seconds: 0.5, samples: 128 };
/** Some devices take several seconds to settle on their range. */
const PATIENCE_BLOCKS = 6;
const BATCH_VALUES = 16_384;

/** Takes what a screen lets through, and the spans that it leaves out. */
export interface ScreenSink {
  push(samples: Samples): void;
  skip(span: Unclassified): void;
}

/** Samples that wait for a verdict, each with its mark. */
class MarkedQueue extends SampleQueue {
  marks = new Uint8Array(0);
  /** Samples from this index on are all sound. */
  marked = 0;

  override append(samples: Samples, from: number, to: number): void {
    const { length, marks } = this;
    super.append(samples, from, to);
    if (marks.length < this.length) (this.marks = new Uint8Array(this.times.length)).set(marks);
    this.marks.fill(SOUND, length, this.length);
  }

  override drop(count: number): void {
    this.marks.copyWithin(0, count, this.length);
    this.marked = Math.max(0, this.marked - count);
    super.drop(count);
  }

  /** Of two marks the higher stays, so the order of marking never matters. */
  mark(from: number, to: number, mark: number): void {
    for (let i = from; i < to; i++) this.marks[i] = Math.max(this.marks[i], mark);
    this.marked = Math.max(this.marked, to);
  }

  /** Whether the samples from `from` up to and including `to` are enough to judge. */
  lasts(from: number, to: number, seconds: number): boolean {
    const elapsed = Math.abs(this.times[to] - this.times[from]);
    return (elapsed >= seconds && to - from >= LEAST_SAMPLES) || to - from >= MOST_SAMPLES;
  }
}

/**
 * Keeps from a model the samples that are no data, or do not fit the gravity that it expects. Each
 * verdict rests on the samples alone, so any chunking gives the same result.
 */
export class Screen {
  private readonly queue: MarkedQueue;
  private readonly artifacts: ArtifactFinder[];
  private readonly guards: GravityGuard[];
  /** The columns that are of no accelerometer. */
  private readonly others: number[];
  private released = 0;
  /** How many samples had each mark. */
  private readonly counts = CAUSES.map(() => 0);
  private dropped?: { mark: number; start: number; latest: number; count: number };
  /** The values of the latest sample that was let through, unless a gap came after it. */
  private latest?: Float32Array;

  /** Samples that are left out for no longer than `stallSeconds` count as lost on the way. */
  constructor(
    { channels, gravity }: { channels: readonly Channel[]; gravity: readonly SensorGravity[] },
    private readonly options: { place: string; stallSeconds: number },
    private readonly sink: ScreenSink,
  ) {
    const queue = (this.queue = new MarkedQueue(channels.length));
    const axes = gravity.map(({ sensor }) => axesOf(sensor, channels));
    this.artifacts = gravity.map(({ strength }, s) => new ArtifactFinder(queue, axes[s], strength));
    this.guards = gravity.map((expected, s) => {
      const { unit } = channels[axes[s][0]];
      const refuse = (block: Block): HarError => gravityError(block, expected, unit, options.place);
      return new GravityGuard(queue, axes[s], expected.strength, refuse);
    });
    this.others = [...channels.keys()].filter((column) => !axes.flat().includes(column));
  }

  /** Takes the next samples. */
  push(samples: Samples): void {
    const { queue } = this;
    const batch = Math.ceil(BATCH_VALUES / queue.width);
    for (let from = 0; from < samples.times.length; from += batch) {
      const first = queue.length;
      queue.append(samples, from, Math.min(from + batch, samples.times.length));
      const { values, width, length } = queue;
      for (const column of this.others) {
        for (let at = first * width + column; at < length * width; at += width) {
          if (values[at] < -100 && SENTINELS.includes(values[at])) values[at] = NaN;
        }
      }
      this.drain(false);
    }
  }

  /** Decides the samples so far, as if a gap followed. */
  split(): void {
    this.drain(true);
    this.endDropped(Infinity);
    this.latest = undefined;
  }

  /** Refuses a source that has been wrong for some time and never right, or as a whole if `ended`. */
  check(ended: boolean): void {
    for (const guard of this.guards) guard.check(ended);
    const { counts } = this;
    const isWild = this.artifacts.some((finder) => finder.wild > 500);
    const most = Math.max(...counts);
    if (!(ended || isWild) || counts[SOUND] >= Math.min(LEAST_SAMPLES, most)) return;
    const mark = counts.indexOf(most);
    const problem = `${this.options.place} has no data: its accelerometer reads nothing but ${READINGS[mark]}.`;
    if (mark === ZEROS) throw new HarError('input', problem);
    throw new HarError('mismatch', `${problem} The unit may be wrong.`, UNITS_ADVICE);
  }

  private drain(last: boolean): void {
    const { queue } = this;
    let searched = queue.length;
    for (const finder of this.artifacts) searched = Math.min(searched, finder.advance(last));
    let decided = searched;
    for (const guard of this.guards) decided = Math.min(decided, guard.advance(searched, last));
    this.release(decided);
    let needed = decided - LOOK_BACK.samples - 1;
    for (const guard of this.guards) needed = Math.min(needed, guard.start);
    const spent = last ? decided : Math.max(0, needed);
    queue.drop(spent);
    this.released -= spent;
    for (const part of this.artifacts) part.shift(spent);
    for (const part of this.guards) part.shift(spent);
  }

  private release(to: number): void {
    const { times, values, marks, marked, width } = this.queue;
    for (let from = this.released, end = from; from < to; from = end) {
      const mark = marks[from];
      if (from >= marked) end = to;
      while (end < to && marks[end] === mark) end++;
      this.counts[mark] += end - from;
      if (this.dropped?.mark !== mark) this.endDropped(times[from]);
      if (mark === SOUND) {
        this.latest = values.slice((end - 1) * width, end * width);
        this.sink.push({
          times: times.subarray(from, end),
          values: values.subarray(from * width, end * width),
        });
      } else {
        this.dropped ??= { mark, start: times[from], latest: 0, count: 0 };
        this.dropped.latest = times[end - 1];
        this.dropped.count += end - from;
      }
    }
    this.released = to;
  }

  private endDropped(next: number): void {
    if (!this.dropped) return;
    const { mark, start, latest, count } = this.dropped;
    this.dropped = undefined;
    const end = latest + Math.min(next - latest, (latest - start) / Math.max(1, count - 1));
    const { stallSeconds } = this.options;
    if (this.latest && end - start <= 1.01 * stallSeconds) {
      // At the very end the last values are held, as missing ones would be.
      if (next === Infinity)
        this.sink.push({ times: Float64Array.of(latest), values: this.latest });
      return;
    }
    this.latest = undefined;
    this.sink.skip({ start, end: next - end < stallSeconds ? next : end, cause: CAUSES[mark] });
  }
}

/** Marks an accelerometer's zeros, sentinels and frozen values. */
class ArtifactFinder {
  /** How many samples were out of range though they changed, as in a wrong unit. */
  wild = 0;
  private scanned = 0;
  /** The index of the sample that is being repeated, until there is a verdict on that. */
  private first = 0;
  private verdict?: number;
  /** 1 g in the channels' unit. */
  private readonly g: number;

  constructor(
    private readonly queue: MarkedQueue,
    private readonly axes: number[],
    private readonly strength: number,
  ) {
    this.g = strength || GRAVITY;
  }

  /** Returns the index before which its marks are final. */
  advance(last: boolean): number {
    const { queue, g, strength } = this;
    const { values, width, length } = queue;
    const [a, b, c] = this.axes;
    const most = (MOST_ON_AN_AXIS * g) ** 2;
    let { first, verdict } = this;
    for (let i = this.scanned, at = i * width; i < length; i++, at += width) {
      const x = values[at + a];
      const y = values[at + b];
      const z = values[at + c];
      const was = at - width;
      if (i > 0 && x === values[was + a] && y === values[was + b] && z === values[was + c]) {
        if (verdict) queue.mark(i, i + 1, verdict);
        else if (verdict === undefined && queue.lasts(first, i, FROZEN_SECONDS)) {
          verdict = this.isAtRest(first) ? SOUND : x === 0 && y === 0 && z === 0 ? ZEROS : FROZEN;
          // The first of them was a true reading, and may have been passed on.
          queue.mark(first + 1, i + 1, verdict);
        }
        continue;
      }
      first = i;
      verdict = undefined;
      const square = x * x + y * y + z * z;
      if (square > most && square < Infinity) {
        verdict = OUT_OF_RANGE;
        this.wild++;
      } else if (x === y && y === z) {
        if (x === 0 && strength > 0) verdict = ZEROS;
        else if (Math.abs(x) > MOST_ALIKE * g) verdict = OUT_OF_RANGE;
      }
      if (verdict) queue.mark(i, i + 1, verdict);
    }
    [this.scanned, this.first, this.verdict] = [length, first, verdict];
    return last || verdict !== undefined ? length : Math.min(length, first + 1);
  }

  shift(count: number): void {
    this.scanned -= count;
    this.first -= count;
  }

  /**
   * Whether a repeated value is one of rest, as a coarse or a sleeping sensor gives it. One that
   * follows movement must be gravity very nearly, or nearly and unlike the movement's own values.
   */
  private isAtRest(first: number): boolean {
    const { times } = this.queue;
    const value = this.vectorAt(first);
    const error = Math.abs(Math.hypot(...value) - this.strength) / this.g;
    const before: number[][] = [];
    for (let i = first - 1; i >= Math.max(0, first - LOOK_BACK.samples); i--) {
      if (Math.abs(times[first] - times[i]) > LOOK_BACK.seconds) break;
      const vector = this.vectorAt(i);
      const size = Math.hypot(...vector);
      if (size > 0 && size < MOST_ALIKE * this.g) before.push(vector);
    }
    if (before.length === 0) return error < 0.2 && value.some((it) => it !== 0);
    const distance = (p: number[], q: number[]): number =>
      Math.hypot(p[0] - q[0], p[1] - q[1], p[2] - q[2]) / this.g;
    const away = before.reduce((sum, it) => sum + distance(it, value), 0) / before.length;
    if (away < 0.08) return error < 0.25;
    if (this.strength === 0) return false;
    const steps = before.slice(1).map((it, i) => distance(it, before[i]));
    return error < 0.01 || (error < 0.05 && distance(before[0], value) > 2 * Math.max(0, ...steps));
  }

  private vectorAt(index: number): number[] {
    return this.axes.map((axis) => this.queue.values[index * this.queue.width + axis]);
  }
}

/**
 * Judges an accelerometer block by block. Until a block has been right, and again after a wrong
 * one, samples wait for their verdict; otherwise they pass at once.
 */
class GravityGuard {
  /** The index of the present block's first sample. */
  start = 0;
  private next = LEAST_SAMPLES;
  private decided = 0;
  private trusted = false;
  private doubts: Block[] = [];
  private wasWrong = false;
  private readonly blocks = { all: 0, right: 0, wrong: 0 };
  private firstWrong?: Block;

  constructor(
    private readonly queue: MarkedQueue,
    private readonly axes: number[],
    private readonly strength: number,
    private readonly refuse: (block: Block) => HarError,
  ) {}

  /** Takes the samples before `to`, and returns the index before which its marks are final. */
  advance(to: number, last: boolean): number {
    const { queue } = this;
    // Block ends are looked for among every few samples, counted from the block's start.
    for (; this.next < to; this.next += LEAST_SAMPLES) {
      if (queue.lasts(this.start, this.next, BLOCK_SECONDS)) this.endBlock(this.next, true);
    }
    if (last) this.next = to + LEAST_SAMPLES;
    if (last && to > this.start) {
      // Part of a block is too little to dispel doubts.
      this.endBlock(to, this.doubts.length === 0 && queue.lasts(this.start, to - 1, 0.5));
    }
    if (last) this.settleDoubts(to);
    return this.trusted ? to : this.decided;
  }

  shift(count: number): void {
    this.start -= count;
    this.next -= count;
    this.decided -= count;
  }

  check(ended: boolean): void {
    const { all, right, wrong } = this.blocks;
    const { firstWrong } = this;
    if (!firstWrong) return;
    const patience = isOtherUnit(firstWrong, this.strength) ? 1 : PATIENCE_BLOCKS;
    const isWrong =
      right === 0
        ? wrong >= Math.min(patience, ended ? all / 2 : Infinity)
        : ended && wrong > 0.9 * all;
    if (isWrong) throw this.refuse(firstWrong);
  }

  private endBlock(to: number, isEnough: boolean): void {
    const { axes, start: from, blocks, trusted } = this;
    const { values, width, marks } = this.queue;
    const isData = (i: number): boolean => marks[i] <= IMPLAUSIBLE;
    const block = isEnough ? measureBlock(values, { width, axes, from, to }, isData) : undefined;
    const verdict = block && judge(block, this.strength, trusted);
    this.start = to;
    if (block) blocks.all++;
    if (block && verdict === 'doubtful' && !trusted) {
      if (this.doubts.push(block) === MOST_DOUBTS) this.settleDoubts(to);
      return;
    }
    if (verdict) this.wasWrong = verdict === 'wrong';
    else this.settleDoubts(from);
    if (verdict === 'right') blocks.right++;
    if (block && verdict === 'wrong') this.countWrong([block, ...this.doubts]);
    this.decide(to);
    this.trusted = verdict === 'right' || (trusted && verdict !== 'wrong');
  }

  private settleDoubts(to: number): void {
    if (this.doubts.length === 0) return;
    this.wasWrong = areWrong(this.doubts, this.strength);
    if (this.wasWrong) this.countWrong(this.doubts);
    this.decide(to);
  }

  private countWrong(blocks: Block[]): void {
    this.firstWrong ??= blocks[0];
    this.blocks.wrong += blocks.length;
  }

  private decide(to: number): void {
    if (this.wasWrong && !this.trusted) this.queue.mark(this.decided, to, IMPLAUSIBLE);
    this.decided = to;
    this.doubts = [];
  }
}
