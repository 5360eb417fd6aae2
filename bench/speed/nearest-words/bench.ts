import { join } from 'node:path';
import { loadEnglishVectors } from 'zeroshot-har/english';
import { createRandom } from '../../../src/numeric/random.js';
import { createRows } from '../../../src/numeric/rows.js';
import { writeArray } from '../arrays.js';
import type { Benchmark } from '../benchmark.js';

const sides = {
  ours: { name: 'zeroshot-har', script: 'ours.ts' },
  peers: [{ name: 'gensim', script: 'peer.py', tolerance: 1e-5 }],
};

export default {
  title: 'The ten nearest words, one query at a time, with the set-up of the search',
  cases: [
    {
      name: '3,000 queries in the shipped English vectors',
      args: ['3000'],
      prepare: async (folder) =>
        writeArray(join(folder, 'vectors.npy'), (await loadEnglishVectors()).vectors),
      ...sides,
    },
    {
      name: '300 queries in 200,000 random vectors of 300',
      args: ['300'],
      prepare(folder) {
        const vectors = createRows(200_000, 300);
        const random = createRandom(1);
        for (let i = 0; i < vectors.data.length; i++) vectors.data[i] = random.uniform() - 0.5;
        writeArray(join(folder, 'vectors.npy'), vectors);
      },
      ...sides,
    },
  ],
} satisfies Benchmark;
