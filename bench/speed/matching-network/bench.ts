import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createRandom } from '../../../src/numeric/random.js';
import { toRows, type Rows } from '../../../src/numeric/rows.js';
import { writeArray } from '../arrays.js';
import type { Benchmark, Case } from '../benchmark.js';
import shape from './shape.json' with { type: 'json' };

const FEATURES = 180;

/**
 * Windows by person, then by activity. A third of the features tell the activity and the rest are
 * louder noise, so an untrained network scores under 0.5, and agreement means it has learned.
 */
function simulateFeatures(people: number, seed: number): Rows {
  const draw = ({ normal }: { normal(): number }): number[] =>
    Array.from({ length: FEATURES }, normal);
  const [shared, own] = [createRandom(0), createRandom(seed)];
  const activities = Array.from({ length: shape.activities }, () => draw(shared));
  const styles = Array.from({ length: people }, () =>
    activities.map((typical) => typical.map((value) => value + 0.3 * own.normal())),
  );
  const window = (style: number[]): number[] =>
    draw(own).map((noise, i) => (i % 3 === 0 ? style[i] + 1.9 * noise : 3 * noise));
  return toRows(
    styles.flat().flatMap((style) => Array.from({ length: shape.windows }, () => window(style))),
  );
}

const peersFile = fileURLToPath(new URL('../../package.json', import.meta.url));
const tolerance = 0.03;

function training(epochs: number, peers: Case['peers']): Case {
  return {
    name: `${shape.people * shape.episodesPerPerson * epochs} episodes, ${FEATURES} features, ${shape.units} units`,
    prepare(folder) {
      writeArray(join(folder, 'train.npy'), simulateFeatures(shape.people, 1));
      writeArray(join(folder, 'test.npy'), simulateFeatures(shape.testPeople, 2));
    },
    args: [String(epochs)],
    ours: { name: 'zeroshot-har', script: 'ours.ts' },
    peers,
  };
}

export default {
  title: 'Matching-network training, to the same five-shot accuracy on new people',
  cases: [
    training(10, [
      {
        name: 'TensorFlow.js (WASM), sharing windows as we do',
        script: 'tensorflow.ts',
        args: [peersFile],
        tolerance,
      },
      {
        name: 'PyTorch, sharing windows as we do',
        script: 'pytorch.py',
        args: ['shared'],
        tolerance,
      },
    ]),
    // One epoch, since ten would take this peer minutes.
    training(1, [
      {
        name: 'PyTorch, embedding each support set',
        script: 'pytorch.py',
        args: ['each'],
        tolerance,
      },
    ]),
  ],
} satisfies Benchmark;
