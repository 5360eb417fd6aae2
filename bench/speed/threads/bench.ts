import { join } from 'node:path';
import type { Benchmark, Case } from '../benchmark.js';

function twoAgainstOne(name: string, work: string, dataset: string): Case {
  const side = {
    script: 'ours.ts',
    threaded: true,
    workers: { preset: 'src/cli/worker-preset.ts' },
  };
  return {
    name,
    args: [work, join(process.env.HAR_DATA ?? '', dataset)],
    prepare: () => (process.env.HAR_DATA ? undefined : 'HAR_DATA is not set'),
    ours: { ...side, name: 'Two threads', args: ['2'] },
    peers: [{ ...side, name: 'One thread', args: ['1'], tolerance: 0 }],
  };
}

export default {
  title: 'Two threads against one, by the wall clock, with the data already read',
  cases: [
    twoAgainstOne('WISDM, default model, 10 zero-shot folds', 'folds', 'wisdm2019'),
    twoAgainstOne('WISDM, the same on each of 5 groups of people', 'groups', 'wisdm2019'),
    twoAgainstOne('WISDM, the SVR of Matsuki et al., 10 zero-shot folds', 'svr', 'wisdm2019'),
    twoAgainstOne('HAPT, the HMM search of Clarkson et al.', 'search', 'hapt'),
  ],
} satisfies Benchmark;
