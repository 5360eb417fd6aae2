/**
 * Trains the shipped recognizers and writes them to assets/. Only DSADS and WISDM may feed them:
 * their licence, CC BY 4.0, allows it.
 *
 *   npx tsx scripts/train-pretrained.ts FOLDER    (the folder that holds dsads/ and wisdm2019/)
 */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createContext } from '../src/base/context.js';
import { loadActivitySpace } from '../src/english/activity-space.js';
import { motionFeatures } from '../src/features/motion/motion.js';
import { readDataset } from '../src/node/datasets/read-dataset.js';
import { createPrototypeModel } from '../src/projections/prototypes/model.js';
import type { Trained } from '../src/projections/prototypes/population.js';
import { fitPrototypeState } from '../src/projections/prototypes/prototypes.js';
import { SHOWN_OVERLAP } from '../src/projections/prototypes/shown.js';
import { fitPipeline } from '../src/pipeline/examples.js';
import { createRecognizer } from '../src/recognizer/recognizer.js';
import { selectChannels } from '../src/signal/channels.js';
import type { Recording } from '../src/signal/recording.js';

interface Site {
  name: string;
  dataset: 'dsads' | 'wisdm2019-watch' | 'wisdm2019-phone';
  /** Left and right count as one site. */
  sensors: string[];
}

const SITES: Record<string, Site[]> = {
  wrist: [
    { name: 'watch', dataset: 'wisdm2019-watch', sensors: ['acc'] },
    { name: 'arm', dataset: 'dsads', sensors: ['right_arm_acc', 'left_arm_acc'] },
  ],
  body: [
    { name: 'pocket', dataset: 'wisdm2019-phone', sensors: ['acc'] },
    { name: 'torso', dataset: 'dsads', sensors: ['torso_acc'] },
    { name: 'leg', dataset: 'dsads', sensors: ['right_leg_acc', 'left_leg_acc'] },
  ],
};
const AXES = ['x', 'y', 'z'];
const LEAST_RATE_HZ = 12.5;

const folder = process.argv[2];
if (!folder) throw new Error('Give the folder that holds dsads/ and wisdm2019/.');
const space = await loadActivitySpace({ text: false });

/** One accelerometer's recordings, with each activity's name marked by the site. */
async function readSite({ name, dataset, sensors }: Site): Promise<Recording[]> {
  const recordings = await readDataset(dataset, join(folder, dataset.split('-')[0]));
  return recordings.flatMap((recording) =>
    sensors.map((sensor) => ({
      ...selectChannels(
        recording,
        AXES.map((axis) => `${sensor}_${axis}`),
      ),
      channels: AXES.map((axis) => ({ name: `acc_${axis}`, unit: 'm/s²' })),
      stretches: recording.stretches.map((it) => ({ ...it, label: `${name}/${it.label}` })),
    })),
  );
}

async function trainOn(sites: Site[]): Promise<Uint8Array> {
  const context = createContext();
  const { pipeline, examples } = await fitPipeline(
    (await Promise.all(sites.map(readSite))).flat(),
    { rateHz: 20, window: { seconds: 5 }, features: motionFeatures({ orientationFree: true }) },
    context,
  );
  const seen = [...new Set(examples.labels)].map((name): Trained => {
    const [site, activity] = name.split('/');
    return {
      name,
      meaning: space.embed(activity),
      site: sites.findIndex((it) => it.name === site),
    };
  });
  const { population, ...state } = await fitPrototypeState(examples, seen, context);
  // No candidate is ever one of these activities, and their own scatters would fill the size limit.
  const activities = population.activities.map(({ name, mean }) => ({ name, mean }));
  return createRecognizer({
    pipeline: { ...pipeline, input: { ...pipeline.input, leastRateHz: LEAST_RATE_HZ } },
    model: createPrototypeModel({ ...state, population: { ...population, activities } }),
    addsBy: ['name', 'examples'],
    shownOverlap: SHOWN_OVERLAP,
    trained: [],
    space,
  }).save();
}

for (const [placement, sites] of Object.entries(SITES)) {
  const bytes = await trainOn(sites);
  const asset = new URL(`../assets/pretrained-${placement}`, import.meta.url).href;
  const header = '// Made by scripts/train-pretrained.ts from DSADS and WISDM: see NOTICE.md.';
  const base64 = Buffer.from(bytes).toString('base64');
  await writeFile(new URL(`${asset}.js`), `${header}\nexport default '${base64}';\n`);
  await writeFile(
    new URL(`${asset}.d.ts`),
    'declare const base64: string;\nexport default base64;\n',
  );
  console.log(`${placement}: ${base64.length} bytes`);
}
