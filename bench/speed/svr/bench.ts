import { join } from 'node:path';
import { writeArray } from '../arrays.js';
import type { Benchmark, Case } from '../benchmark.js';
import { svrProblem } from './problem.js';

/** As many as the WISDM protocol has. */
const OUTPUTS = 17;

function comparison(rows: number, columns: number, C: number, withLibsvm: boolean): Case {
  // Every side stops at a gap of 0.001, which leaves predictions looser the larger C is.
  const tolerance = C === 1 ? 0.005 : 0.02;
  const peers = [
    { name: 'scikit-learn', script: 'peer.py', tolerance },
    { name: 'libsvm-js', script: 'libsvm.ts', tolerance },
  ];
  return {
    name: `${rows.toLocaleString('en')} rows, ${columns} features, C = ${C}`,
    args: [String(C)],
    prepare(folder) {
      for (const [name, matrix] of Object.entries(svrProblem(rows, columns, OUTPUTS))) {
        writeArray(join(folder, `${name}.npy`), matrix);
      }
    },
    ours: { name: 'zeroshot-har', script: 'ours.ts' },
    peers: withLibsvm ? peers : peers.slice(0, 1),
  };
}

// libsvm-js sits out the cases that would take it minutes.
export default {
  title: `RBF SVR with ${OUTPUTS} outputs: fit, then predict a quarter as many rows`,
  cases: [
    comparison(1000, 6, 1, true),
    comparison(1000, 484, 1, true),
    comparison(4000, 24, 1, true),
    comparison(4000, 484, 1, false),
    comparison(10_000, 6, 1, false),
    comparison(10_000, 62, 1, false),
    comparison(1000, 6, 100, true),
    comparison(4000, 24, 100, false),
  ],
} satisfies Benchmark;
