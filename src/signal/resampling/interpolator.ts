import type { PlanarBuffer, SampleQueue } from './buffers.js';

/** A sample within this share of a step from a grid point is on it, and is copied unchanged. */
const ON_GRID = 1e-3;

/**
 * Reads one run of a queue at evenly spaced times, from its first sample on. The curve is a cubic
 * whose slope at each sample is that of the line through its neighbors: it dulls quick motion far
 * less than straight lines do, and cannot swing out however unevenly the samples lie.
 */
export class Interpolator {
  /** The time of the first grid point. */
  readonly origin: number;
  /** The queue index of a sample at or before the next grid point. */
  cursor: number;
  private start: number;
  private point = 0;

  constructor(
    private readonly queue: SampleQueue,
    start: number,
    private readonly rateHz: number,
  ) {
    this.origin = queue.times[start];
    this.cursor = this.start = start;
  }

  /** Appends the grid points that the samples before `to` decide; the run ends there if `ended`. */
  advance(to: number, ended: boolean, output: PlanarBuffer): void {
    if (to <= this.cursor) return;
    const { times, values, width } = this.queue;
    const { origin, start } = this;
    const step = 1 / this.rateHz;
    const tolerance = ON_GRID * step;
    const count = Math.floor((times[to - 1] - origin) * this.rateHz) + 2;
    output.reserve(count - this.point);
    const { signal } = output;
    let { cursor: i, point } = this;
    let length = output.length;
    let now = times[i] - origin;
    for (; point < count; point++, length++) {
      const time = point * step;
      while (time - now > tolerance && i + 1 < to && time - (times[i + 1] - origin) >= -tolerance) {
        now = times[++i] - origin;
      }
      const past = time - now;
      if (past <= tolerance) {
        for (let c = 0; c < width; c++) signal[c][length] = values[i * width + c];
        continue;
      }
      if (i + (ended ? 1 : 2) >= to) break;
      const before = i > start ? i - 1 : i;
      const after = i + 2 < to ? i + 2 : i + 1;
      const span = times[i + 1] - times[i];
      const u = past / span;
      const rise = u * u * (3 - 2 * u);
      const leave = (past * (1 - u) * (1 - u)) / (times[i + 1] - times[before]);
      const arrive = (past * u * (u - 1)) / (times[after] - times[i]);
      const at = i * width;
      const back = before * width;
      const ahead = after * width;
      for (let c = 0; c < width; c++) {
        const left = values[at + c];
        const right = values[at + width + c];
        signal[c][length] =
          left +
          rise * (right - left) +
          leave * (right - values[back + c]) +
          arrive * (values[ahead + c] - left);
      }
    }
    this.cursor = i;
    this.point = point;
    output.length = length;
  }

  /** Repeats the run's last sample, at `index`, on the grid points of the next `seconds`. */
  hold(index: number, seconds: number, output: PlanarBuffer): void {
    const { times, values, width } = this.queue;
    const count = Math.round((times[index] - this.origin + seconds) * this.rateHz) - this.point;
    if (count <= 0) return;
    output.reserve(count);
    output.signal.forEach((channel, c) => {
      channel.fill(values[index * width + c], output.length, output.length + count);
    });
    output.length += count;
  }

  /** Follows the queue in forgetting its first `count` samples. */
  shift(count: number): void {
    this.cursor -= count;
    this.start -= count;
  }
}
