import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createHmm, type HmmParameters } from 'zeroshot-har';
import { createRandom } from '../../../src/numeric/random.js';
import { writeArray } from '../arrays.js';
import type { Benchmark } from '../benchmark.js';

interface Shape {
  states: number;
  columns: number;
  full: boolean;
  sequences: number;
  length: number;
}

/** An HMM whose states overlap, as those of real motion do. */
function inventHmm({ states, columns, full }: Shape, blur: number): HmmParameters {
  const [fixed, noise] = [createRandom(1), createRandom(2)];
  const list = <T>(length: number, item: (i: number) => T): T[] =>
    Array.from({ length }, (_, i) => item(i));
  const matrix = list(columns, (a) => list(columns, (b) => 0.3 ** Math.abs(a - b)));
  return {
    start: list(states, () => 1 / states),
    transitions: list(states, (i) => list(states, (j) => 0.2 / states + (i === j ? 0.8 : 0))),
    means: list(states, () => list(columns, () => 0.8 * fixed.normal() + blur * noise.normal())),
    covariances: full ? list(states, () => matrix) : list(states, () => list(columns, () => 1)),
  };
}

function comparison(name: string, work: 'train' | 'slide', shape: Shape): Benchmark['cases'][0] {
  const tolerance = work === 'train' ? 1e-3 : 1e-2;
  // hmmlearn has two implementations of forward-backward, and one of Viterbi.
  const implementations = work === 'train' ? ['log', 'scaling'] : ['log'];
  return {
    name,
    args: [work],
    prepare(folder) {
      const { frames } = createHmm(inventHmm(shape, 0)).sample(shape.sequences * shape.length);
      writeArray(join(folder, 'frames.npy'), frames);
      const job = { initial: inventHmm(shape, 0.3), length: shape.length, iterations: 20 };
      writeFileSync(join(folder, 'job.json'), JSON.stringify(job));
    },
    ours: { name: 'zeroshot-har', script: 'ours.ts' },
    peers: implementations.map((implementation) => ({
      name: work === 'train' ? `hmmlearn (${implementation})` : 'hmmlearn',
      script: 'peer.py',
      args: [implementation],
      tolerance,
    })),
  };
}

const small = { states: 5, columns: 12, full: false };
const large = { states: 10, columns: 24, full: false };

export default {
  title: 'HMM training (20 iterations) and sliding-window Viterbi scores',
  cases: [
    comparison('train: 2,000 × 20 frames, 5 states, 12 features', 'train', {
      ...small,
      sequences: 2000,
      length: 20,
    }),
    comparison('train: 100,000 frames, 5 states, 12 features', 'train', {
      ...small,
      sequences: 1,
      length: 100_000,
    }),
    comparison('train: 50 × 1,000 frames, 10 states, 24 features', 'train', {
      ...large,
      sequences: 50,
      length: 1000,
    }),
    comparison('train: the same, full covariance', 'train', {
      ...large,
      full: true,
      sequences: 50,
      length: 1000,
    }),
    comparison('slide: an hour at 5 Hz, 4 s windows, 5 states', 'slide', {
      ...small,
      sequences: 900,
      length: 20,
    }),
    comparison('slide: an hour at 5 Hz, 20 s windows, 10 states', 'slide', {
      ...large,
      sequences: 180,
      length: 100,
    }),
  ],
} satisfies Benchmark;
