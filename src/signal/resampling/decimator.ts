import { filterAt } from '../../numeric/series/sliding.js';
import { PlanarBuffer } from './buffers.js';

/** How many output samples the filter looks back and ahead. */
export const FILTER_REACH = 10;

// Together these keep 98% of the amplitude at 0.4 of the output rate and under 0.5% from 0.54 on.
const CUTOFF = 0.46;
const KAISER_BETA = 4.5;

/**
 * Lowers the rate of one run by a whole factor. The low-pass filter is a windowed sinc, computed
 * only at the samples kept, with the run mirrored at its ends.
 */
export class Decimator {
  /** Where the faster samples are to be appended. */
  readonly input: PlanarBuffer;
  private readonly taps: Float32Array;
  private readonly reach: number;
  /** Whether `input` begins with the `reach` samples before the next one to keep. */
  private started = false;

  constructor(
    channels: number,
    readonly factor: number,
  ) {
    this.input = new PlanarBuffer(channels);
    this.reach = 4 * Math.ceil((FILTER_REACH * factor) / 4);
    this.taps = lowPassTaps(factor, this.reach);
  }

  /** Appends the samples that the input decides. After `ended` it is ready for another run. */
  advance(ended: boolean, output: PlanarBuffer): void {
    const { input, taps, factor: stride, reach } = this;
    if (!this.started && input.length <= (ended ? 0 : reach)) return;
    if (!this.started || ended) mirror(input, this.started ? 0 : reach, ended ? reach : 0);
    const count = Math.max(0, Math.ceil((input.length - 2 * reach) / stride));
    output.reserve(count);
    for (let c = 0; c < input.signal.length && count > 0; c++) {
      const target = output.signal[c].subarray(output.length, output.length + count);
      filterAt(input.signal[c], { center: reach, stride, taps }, target);
    }
    output.length += count;
    input.drop(ended ? input.length : count * stride);
    this.started = !ended;
  }
}

/** Extends a buffer at either end with its own reflection, over and over if it is short. */
function mirror(buffer: PlanarBuffer, before: number, after: number): void {
  const { length } = buffer;
  const cycle = Math.max(1, 2 * (length - 1));
  const source = (index: number): number => {
    const folded = Math.abs(index) % cycle;
    return before + Math.min(folded, cycle - folded);
  };
  buffer.reserve(before + after);
  for (const channel of buffer.signal) {
    channel.copyWithin(before, 0, length);
    for (let i = -before; i < 0; i++) channel[before + i] = channel[source(i)];
    for (let i = length; i < length + after; i++) channel[before + i] = channel[source(i)];
  }
  buffer.length += before + after;
}

/** The weights of the `reach` samples on either side of the middle one. */
function lowPassTaps(factor: number, reach: number): Float32Array {
  const window = (j: number): number => besselI0(KAISER_BETA * Math.sqrt(1 - (j / reach) ** 2));
  const taps = Array.from({ length: 2 * reach }, (_, i) => {
    const j = i < reach ? reach - i : i - reach + 1;
    const phase = (2 * Math.PI * CUTOFF * j) / factor;
    return (Math.sin(phase) / phase) * window(j);
  });
  const total = taps.reduce((sum, tap) => sum + tap, window(0));
  return Float32Array.from(taps, (tap) => tap / total);
}

function besselI0(x: number): number {
  let sum = 1;
  for (let k = 1, term = 1; term > 1e-12; k++) {
    term *= (x / (2 * k)) ** 2;
    sum += term;
  }
  return sum;
}
