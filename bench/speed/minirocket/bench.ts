import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sampleFolds } from '../../accuracy/minirocket.js';
import { writeArray } from '../arrays.js';
import type { Benchmark, Case } from '../benchmark.js';

function onDataset(name: string, dataset: string): Case {
  return {
    name,
    async prepare(folder) {
      if (!process.env.HAR_DATA) return 'HAR_DATA is not set';
      const [{ train, test }] = await sampleFolds(dataset);
      writeArray(join(folder, 'train.npy'), train);
      writeArray(join(folder, 'test.npy'), test);
      const truth = { labels: train.labels, subjects: train.subjects, answers: test.labels };
      writeFileSync(join(folder, 'truth.json'), JSON.stringify(truth));
      return undefined;
    },
    ours: { name: 'zeroshot-har', script: 'ours.ts' },
    // The answer is the accuracy, which two different methods share only roughly.
    peers: [{ name: "aeon's MiniRocket with ridge", script: 'peer.py', tolerance: 0.1 }],
  };
}

export default {
  title: 'Train and test with every activity seen, from windows of 5 s at 20 Hz',
  cases: [
    onDataset('Swimming: 6 activities, 1,459 and 1,061 windows', 'swimming'),
    onDataset('SelfBACK: 9 activities, 2,700 and 2,559 windows', 'selfback'),
    { ...onDataset('uLift: 16 activities, 4,670 and 3,062 windows', 'ulift'), isLong: true },
  ],
} satisfies Benchmark;
