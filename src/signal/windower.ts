import type { Channel, Samples } from './recording.js';
import { PlanarBuffer } from './resampling/buffers.js';
import { Resampler, type ResamplerOptions, type RunSink } from './resampling/resampler.js';
import { TimeLedger, type Unclassified } from './unclassified.js';
import { windowSamples, type WindowSamples, type WindowSize } from './window-size.js';
import type { Windows } from './windows.js';

/** Windows that know when they were. */
export interface TimedWindows extends Windows {
  /** The time of each window's first sample, in seconds on the recording's clock. */
  starts: Float64Array;
  /** A number for each window that changes at every gap or clock jump. */
  runs: Int32Array;
}

/** Settings of a windower. */
export interface WindowerOptions extends ResamplerOptions, WindowSize {
  /** Is told of the time that no window covers, in order. */
  onUnclassified?: (span: Unclassified) => void;
  /** A hole of up to this length between two windows counts as covered. Default 0. */
  bridgeSeconds?: number;
  /** Samples that end before any window is whole give one shorter window, if they last this long. */
  shortestSeconds?: number;
}

/** Cuts samples into windows as they arrive, in constant memory. Chunking never matters. */
export interface Windower {
  /** Takes the next samples, and keeps the windows that they complete. */
  push(samples: Samples): void;
  /** Hands over the windows that are kept. */
  take(): TimedWindows;
  /** Refuses a source that has been of no use for some time, and never of any. */
  check(): void;
  /** Finishes the samples, refuses a source that was of no use, and hands over the windows. */
  end(): TimedWindows;
  /** Finishes the samples so far as if a gap followed, and says how many windows are kept. */
  split(): number;
  /** Whether time was reported as unclassified since the latest window. */
  isInterrupted(): boolean;
  /** While the clock runs on evenly, no sample before this time completes a window. */
  dueTime(): number;
}

/** Resamples, splits at gaps, fills missing values and cuts windows. */
export function createWindower(
  channels: readonly Channel[],
  options: WindowerOptions,
): Windower & { skip(span: Unclassified): void } {
  const cutter = new WindowCutter(channels, options, windowSamples(options, options.rateHz));
  const resampler = new Resampler(channels, options, cutter);
  return {
    push: (samples) => resampler.push(samples),
    skip(span) {
      resampler.split();
      cutter.skip(span);
    },
    take: () => cutter.take(),
    check: () => resampler.check(),
    end() {
      resampler.end();
      cutter.end();
      return cutter.take();
    },
    split() {
      resampler.split();
      return cutter.offsets.length;
    },
    isInterrupted: () => !cutter.ledger.window,
    dueTime: () => resampler.neededFor(cutter.nextEnd()),
  };
}

class WindowCutter implements RunSink {
  readonly buffer: PlanarBuffer;
  readonly holdsLast = true;
  offsets: number[] = [];
  private starts: number[] = [];
  private runs: number[] = [];
  private run = -1;
  private origin = -Infinity;
  /** The buffer indices of the run's first sample, the next window and the first unseen sample. */
  private first = 0;
  private next = 0;
  private seen = 0;
  /** How far the next window's exact start lies past `next`, where the step is a fraction. */
  private behind = 0;
  private none?: TimedWindows;
  private hasCut = false;
  readonly ledger: TimeLedger;

  constructor(
    private readonly channels: readonly Channel[],
    private readonly options: WindowerOptions,
    private size: WindowSamples,
  ) {
    this.buffer = new PlanarBuffer(channels.length);
    this.ledger = new TimeLedger(options.onUnclassified ?? (() => {}), options.bridgeSeconds ?? 0);
  }

  begin(origin: number): void {
    this.endRun();
    this.ledger.resume(origin);
    this.run++;
    this.origin = origin;
    this.first = this.next = this.buffer.length;
    this.behind = 0;
  }

  grew(): void {
    const { signal, length } = this.buffer;
    if (signal.some((channel) => hasHole(channel, this.seen, length))) {
      for (let i = this.seen; i < length; i++) {
        if (!signal.some((channel) => hasHole(channel, i, i + 1))) continue;
        this.cutUpTo(i);
        this.ledger.lose(this.timeAt(i), 'too-short');
        this.ledger.lose(this.timeAt(i + 1), 'missing-values');
        this.next = i + 1;
        this.behind = 0;
        this.run++;
      }
    }
    this.cutUpTo(length);
    this.seen = length;
  }

  skip({ start, end, cause }: Unclassified): void {
    this.endRun();
    this.ledger.resume(start);
    this.ledger.lose(end, cause);
  }

  end(): void {
    const { shortestSeconds = Infinity, rateHz } = this.options;
    const samples = this.buffer.length - this.next;
    // Resampling may cost a clip its last sample.
    if (!this.hasCut && this.origin > -Infinity && samples + 1 >= shortestSeconds * rateHz) {
      this.size = { samples, stepSamples: samples };
      this.cutUpTo(this.buffer.length);
    }
    this.endRun();
    this.ledger.close();
  }

  /** The time of the next window's last sample, less a little for rounding. */
  nextEnd(): number {
    return this.timeAt(this.next + this.size.samples - 1.5);
  }

  /** Hands over the windows cut so far, and forgets the samples that no later one needs. */
  take(): TimedWindows {
    const windows = this.offsets.length > 0 ? this.copy() : (this.none ??= this.copy());
    const spent = Math.min(this.next, this.buffer.length);
    this.buffer.drop(spent);
    this.first -= spent;
    this.next -= spent;
    this.seen -= spent;
    [this.offsets, this.starts, this.runs] = [[], [], []];
    return windows;
  }

  private endRun(): void {
    this.ledger.lose(this.timeAt(this.buffer.length), 'too-short');
    this.origin = -Infinity;
  }

  private copy(): TimedWindows {
    const length = this.size.samples;
    const end = (this.offsets.at(-1) ?? -length) + length;
    return {
      channels: this.channels,
      rateHz: this.options.rateHz,
      length,
      signal: this.buffer.signal.map((channel) => channel.slice(0, end)),
      offsets: new Int32Array(this.offsets),
      starts: new Float64Array(this.starts),
      runs: new Int32Array(this.runs),
    };
  }

  private cutUpTo(end: number): void {
    while (this.next + this.size.samples <= end) {
      this.offsets.push(this.next);
      this.hasCut = true;
      const start = this.timeAt(this.next);
      this.starts.push(start);
      this.ledger.cover({ start, end: start + this.size.samples / this.options.rateHz });
      this.runs.push(this.run);
      const step = Math.round(this.behind + this.size.stepSamples);
      this.behind += this.size.stepSamples - step;
      this.next += step;
    }
  }

  private timeAt(index: number): number {
    return this.origin + (index - this.first) / this.options.rateHz;
  }
}

function hasHole(channel: Float32Array, from: number, to: number): boolean {
  for (let i = from; i < to; i++) if (!Number.isFinite(channel[i])) return true;
  return false;
}
