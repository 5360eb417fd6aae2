/**
 * Prints the weights that the default model starts its calibration from, for BUILT_IN in
 * src/projections/prototypes/calibration.ts. They are fitted on the pooled trials of several sets.
 *
 *   npx tsx scripts/fit-built-in-weights.ts FOLDER    (it holds dsads/, wisdm2019/ and open/)
 */
import { createContext } from '../src/base/context.js';
import { loadActivitySpace } from '../src/english/activity-space.js';
import { extractExamples } from '../src/pipeline/examples.js';
import { BUILT_IN, fitWeights } from '../src/projections/prototypes/calibration.js';
import { prepareSample } from '../src/projections/prototypes/prototypes.js';
import type { Choice } from '../src/projections/prototypes/logistic-regression.js';
import { heldOutTrials } from '../src/projections/prototypes/trials.js';
import { readSet } from './training-sets.js';

const SETS = [
  'wisdm2019-watch',
  'wisdm2019-phone',
  'dsads:torso',
  'dsads:right_arm',
  'dsads:left_leg',
  'mex-thigh',
];
/** Small enough to leave the weights to the trials. */
const PENALTY = 1e-6;

const folder = process.argv[2];
if (!folder) throw new Error('Give the folder that holds dsads/, wisdm2019/ and open/.');
const space = await loadActivitySpace();
const context = createContext();
const trials: Choice[][] = [];
for (const set of SETS) {
  const examples = await extractExamples(await readSet(folder, set), { window: { seconds: 5 } });
  const names = [...new Set(examples.labels)];
  await space.prepare(names);
  const seen = names.map((name) => ({ name, meaning: space.embed(name) }));
  const { sample } = prepareSample(examples, seen, {}, context);
  trials.push(await heldOutTrials(sample, BUILT_IN, context));
}
const weights = fitWeights(trials.flat(), BUILT_IN, PENALTY);
console.log(JSON.stringify(weights, (_, it) => (typeof it === 'number' ? +it.toFixed(2) : it)));
