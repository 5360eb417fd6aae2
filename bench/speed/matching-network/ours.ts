import { join } from 'node:path';
import { createContext } from '../../../src/base/context.js';
import { matchingNetwork } from '../../../src/projections/matching-network/train.js';
import { readArray } from '../arrays.js';
import { measure } from '../measure.js';
import { fiveShotAccuracy } from './accuracy.js';
import shape from './shape.json' with { type: 'json' };

const [train, test] = ['train.npy', 'test.npy'].map((name) =>
  readArray(join(process.argv[2], name)),
);
const runs = Array.from({ length: train.rows }, (_, row) => Math.floor(row / shape.windows));
const labels = runs.map((run) => String(run % shape.activities));
const subjects = runs.map((run) => String(Math.floor(run / shape.activities)));
const seen = [...new Set(labels)].map((name) => ({ name }));
const { units, shots, episodesPerPerson } = shape;
const epochs = Number(process.argv[3]);
const projection = matchingNetwork({ units, shots, episodesPerPerson, epochs });

await measure(
  async () => projection.fit({ ...train, frames: 1, labels, subjects }, seen, createContext()),
  (model) => [
    fiveShotAccuracy(test, (shown, queries) => {
      const candidates = seen.map(({ name }, a) => ({ name, shown: { ...shown[a], frames: 1 } }));
      return model.scorer(candidates)({ ...queries, frames: 1 }).logits;
    }),
  ],
);
