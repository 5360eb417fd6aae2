import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildWordSpace, paperAttributes } from 'zeroshot-har';
import { loadEnglishVectors } from 'zeroshot-har/english';
import type { Benchmark, Case } from '../benchmark.js';

function experiment(name: string, dataset: string, space: 'attributes' | 'word'): Case {
  const data = join(process.env.HAR_DATA ?? '', dataset.replace('-watch', ''));
  return {
    name,
    args: [data, space],
    async prepare(folder) {
      if (!process.env.HAR_DATA) return 'HAR_DATA is not set';
      const protocol = join(folder, 'protocol.json');
      copyFileSync(
        new URL(`../../../protocols/zero-shot-${dataset}.json`, import.meta.url),
        protocol,
      );
      const names: string[] = Object.values(JSON.parse(readFileSync(protocol, 'utf8')).activities);
      // The peer is handed the class vectors; we load the word vectors and fit the PCA on the clock.
      const meanings =
        space === 'word'
          ? buildWordSpace(names, await loadEnglishVectors(), { dimensions: names.length })
          : paperAttributes('hasc');
      const rows = names.map((activity) => [activity, ...meanings.embed(activity).vectors.data]);
      const header = rows[0].map((_, index) => (index === 0 ? 'activity' : `column ${index}`));
      writeFileSync(join(folder, 'meanings.csv'), [header, ...rows].join('\n'));
      return undefined;
    },
    ours: { name: 'zeroshot-har', script: 'ours.ts', wholeProcess: true },
    peers: [
      // The answers are the folds' F1. They differ a little, since the peer resamples unfiltered.
      {
        name: 'pandas and scikit-learn',
        script: 'peer.py',
        wholeProcess: true,
        tolerance: 0.06,
      },
    ],
  };
}

export default {
  title: 'The experiment of Matsuki et al. as one process: read, window, fit and score',
  cases: [
    experiment('HASC, attributes, 15 folds', 'hasc', 'attributes'),
    { ...experiment('WISDM, word vectors, 10 folds', 'wisdm2019-watch', 'word'), isLong: true },
  ],
} satisfies Benchmark;
