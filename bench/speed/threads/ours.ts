import zeroShot from '../../../protocols/zero-shot-wisdm2019-watch.json';
import events from '../../../protocols/events-hapt.json';
import type { ParallelOptions } from '../../../src/base/jobs.js';
import { loadActivitySpace, loadEnglishVectors } from '../../../src/english/index.js';
import { evaluateZeroShot, trainDetector, type ZeroShotProtocol } from '../../../src/index.js';
import { readDataset, withWorkers } from '../../../src/node/index.js';
import { clarksonOptions } from '../../../src/papers/clarkson/preset.js';
import { wordSpace } from '../../../src/papers/matsuki/preset.js';
import { measure } from '../measure.js';

type Work = (options: ParallelOptions) => Promise<number[]>;

const [work, data, threads] = process.argv.slice(3);

async function folds(): Promise<Work> {
  const groups = work === 'groups' && { split: 'grouped-k-fold', testSubjects: undefined };
  const protocol = { ...zeroShot, ...groups } as ZeroShotProtocol;
  const recordings = await readDataset('wisdm2019-watch', data, {
    activities: zeroShot.activities,
  });
  const activities = Object.values(zeroShot.activities);
  const space =
    work === 'svr'
      ? wordSpace({ vectors: await loadEnglishVectors(), activities })
      : await loadActivitySpace();
  return async (options) => {
    const result = await evaluateZeroShot(recordings, protocol, { ...options, space });
    return result.folds.map(({ macroF1 }) => macroF1);
  };
}

async function search(): Promise<Work> {
  const recordings = await readDataset('hapt', data, { activities: events.events });
  return async (options) => {
    const { surfaces } = await trainDetector(recordings, { ...clarksonOptions(), ...options });
    return surfaces.flatMap(({ scores }) => scores.flat());
  };
}

const run = await (work === 'search' ? search() : folds());
const parts = work === 'svr' && {
  module: new URL('./preset.js', import.meta.url),
  argument: 'matsuki',
};
await measure(
  () => withWorkers({ threads: Number(threads), ...parts }, run),
  (figures) => figures,
);
