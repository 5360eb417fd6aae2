import { join } from 'node:path';
import { createRandom } from '../../../src/numeric/random.js';
import { createRows, rowAt } from '../../../src/numeric/rows.js';
import { writeArray } from '../arrays.js';
import type { Benchmark, Case } from '../benchmark.js';

interface Shape {
  windows: number;
  length: number;
  rateHz: number;
  channels?: number;
  orientationFree?: boolean;
}

/** Noisy waves of a different pace and strength in each window, with gravity on every sixth row. */
function writeSignal(folder: string, { windows, length, rateHz, channels = 3 }: Shape): void {
  const { normal } = createRandom(1);
  const signal = createRows(channels, windows * length);
  for (let c = 0; c < channels; c++) {
    const samples = rowAt(signal, c);
    for (let i = 0; i < samples.length; i++) {
      const window = Math.floor(i / length);
      const wave = Math.sin(((5 + (window % 13)) * i) / rateHz + c);
      samples[i] = (c % 6 === 2 ? 9.8 : 0) + (1 + (window % 5)) * wave + 0.5 * normal();
    }
  }
  writeArray(join(folder, 'signal.npy'), signal);
}

function againstNumpy(shape: Shape): Case {
  const { windows, length, rateHz, channels = 3, orientationFree } = shape;
  const size = `${windows.toLocaleString('en')} windows of ${length} × ${channels} at ${rateHz} Hz`;
  return {
    name: orientationFree ? `${size}, orientation-free` : size,
    args: [String(length), String(rateHz), orientationFree ? 'free' : 'all'],
    prepare: (folder) => writeSignal(folder, shape),
    ours: { name: 'zeroshot-har', script: 'ours.ts' },
    peers: [{ name: 'NumPy', script: 'with_numpy.py', tolerance: 1e-3 }],
  };
}

export default {
  title: 'Motion features',
  cases: [
    againstNumpy({ windows: 17_280, length: 100, rateHz: 20, orientationFree: true }),
    againstNumpy({ windows: 17_280, length: 125, rateHz: 25 }),
    againstNumpy({ windows: 10_000, length: 200, rateHz: 100 }),
    againstNumpy({ windows: 5000, length: 500, rateHz: 100 }),
    againstNumpy({ windows: 2000, length: 125, rateHz: 25, channels: 30 }),
  ],
} satisfies Benchmark;
