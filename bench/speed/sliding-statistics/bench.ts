import { join } from 'node:path';
import { createRandom } from '../../../src/numeric/random.js';
import { writeArray } from '../arrays.js';
import type { Benchmark, Case } from '../benchmark.js';

function sliding(channels: number, samples: number, length: number, step: number): Case {
  return {
    name: `${channels} × ${samples.toLocaleString('en')} samples, window ${length}, step ${step}`,
    args: [String(length), String(step)],
    prepare(folder) {
      const random = createRandom(1);
      const data = Float32Array.from({ length: channels * samples }, () => 9.8 + random.normal());
      writeArray(join(folder, 'signal.npy'), { rows: channels, columns: samples, data });
    },
    ours: { name: 'zeroshot-har', script: 'ours.ts' },
    peers: ['NumPy', 'pandas'].map((name) => ({
      name,
      script: 'peer.py',
      args: [name],
      tolerance: 1e-4,
    })),
  };
}

export default {
  title: 'Sliding mean, variance, min, max',
  cases: [
    sliding(3, 1_000_000, 200, 50),
    sliding(3, 1_000_000, 500, 500),
    sliding(242, 20_000, 30, 15),
    sliding(3, 200_000, 200, 1),
  ],
} satisfies Benchmark;
