import type { Samples } from '../recording.js';

/** Samples that wait for later ones. Its memory follows what is waiting, not what has passed. */
export class SampleQueue {
  times = new Float64Array(0);
  values = new Float32Array(0);
  length = 0;

  constructor(readonly width: number) {}

  /** Copies the samples from index `from` up to `to` onto the end. */
  append({ times, values }: Samples, from: number, to: number): void {
    const { length, width } = this;
    this.length += to - from;
    if (this.length > this.times.length) {
      const [oldTimes, oldValues] = [this.times, this.values];
      this.times = new Float64Array(Math.ceil(1.5 * this.length));
      this.values = new Float32Array(this.times.length * width);
      this.times.set(oldTimes);
      this.values.set(oldValues);
    }
    this.times.set(times.subarray(from, to), length);
    this.values.set(values.subarray(from * width, to * width), length * width);
  }

  /** Forgets the first `count` samples, which moves every index down by as much. */
  drop(count: number): void {
    this.times.copyWithin(0, count, this.length);
    this.values.copyWithin(0, count * this.width, this.length * this.width);
    this.length -= count;
  }
}

/** Evenly spaced samples, one growing array per channel. */
export class PlanarBuffer {
  signal: Float32Array[];
  length = 0;

  constructor(channels: number) {
    this.signal = Array.from({ length: channels }, () => new Float32Array(0));
  }

  /** Makes room for `count` more samples. */
  reserve(count: number): void {
    const needed = this.length + count;
    if (needed <= this.signal[0].length) return;
    this.signal = this.signal.map((old) => {
      const grown = new Float32Array(Math.max(needed, 2 * old.length));
      grown.set(old.subarray(0, this.length));
      return grown;
    });
  }

  /** Forgets the first `count` samples. */
  drop(count: number): void {
    for (const channel of this.signal) channel.copyWithin(0, count, this.length);
    this.length -= count;
  }
}
