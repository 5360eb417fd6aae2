/**
 * Trains the shipped recognizers and writes them to assets/. Only DSADS, WISDM and the sets under
 * open/ may feed them: their licences allow it.
 *
 *   npx tsx scripts/train-pretrained.ts FOLDER    (the folder that holds dsads/, wisdm2019/ and open/)
 */
import { writeFile } from 'node:fs/promises';
import { createContext } from '../src/base/context.js';
import { loadActivitySpace } from '../src/english/activity-space.js';
import { joinFeatures } from '../src/features/join.js';
import { motionFeatures } from '../src/features/motion/motion.js';
import { poseFeatures } from '../src/features/pose.js';
import { groupIndices } from '../src/numeric/indices.js';
import { selectRows } from '../src/numeric/rows.js';
import { fitPipeline } from '../src/pipeline/examples.js';
import { prototypes } from '../src/projections/prototypes/prototypes.js';
import { createRecognizer } from '../src/recognizer/recognizer.js';
import { LEAST_RATE_HZ, readSet, simulateShaking } from './training-sets.js';

/** For each model and sensor site, the sets that it learns from. Left and right are one site. */
const SITES: Record<string, Record<string, string[]>> = {
  wrist: {
    watch: [
      'wisdm2019-watch',
      'mex-wrist',
      'fallalld-wrist',
      'umafall-wrist',
      'physio-wrist',
      'uwash-wrist',
    ],
    arm: ['dsads:right_arm', 'dsads:left_arm'],
  },
  body: {
    pocket: ['wisdm2019-phone', 'umafall-pocket', 'mex-thigh'],
    torso: [
      'dsads:torso',
      'fallalld-waist',
      'fallalld-neck',
      'umafall-waist',
      'umafall-chest',
      'sisfall-waist',
    ],
    leg: ['dsads:right_leg', 'dsads:left_leg'],
  },
};
/** An activity with fewer windows has no mean worth keeping. */
const LEAST_WINDOWS = 20;

const folder = process.argv[2];
if (!folder) throw new Error('Give the folder that holds dsads/, wisdm2019/ and open/.');
const space = await loadActivitySpace({ text: false });

async function trainOn(placement: string): Promise<Uint8Array> {
  const recordings = simulateShaking();
  const background = new Set(recordings.map(({ stretches }) => stretches[0].label));
  const siteOf = recordings.map(() => Object.keys(SITES[placement])[0]);
  for (const [site, sets] of Object.entries(SITES[placement])) {
    for (const recording of (await Promise.all(sets.map((set) => readSet(folder, set)))).flat()) {
      recordings.push(recording);
      siteOf.push(site);
    }
  }
  const context = createContext();
  const features = joinFeatures([
    motionFeatures({ orientationFree: true }),
    poseFeatures({ eitherWayUp: placement === 'body' }),
  ]);
  const { pipeline, examples } = await fitPipeline(
    recordings,
    { rateHz: 20, window: { seconds: 5 }, features },
    context,
  );
  const sites = Array.from(examples.recordings, (recording) => siteOf[recording]);
  const rows = groupIndices(sites.keys(), (row) => `${sites[row]} ${examples.labels[row]}`)
    .filter(({ length }) => length >= LEAST_WINDOWS)
    .flat();
  const [labels, subjects, keptSites] = [examples.labels, examples.subjects, sites].map((list) =>
    rows.map((row) => list[row]),
  );
  const kept = { ...examples, ...selectRows(examples, rows), labels, subjects, sites: keptSites };
  await space.prepare?.(labels.filter((label) => !background.has(label)));
  const seen = [...new Set(labels)].map((name) =>
    background.has(name) ? { name } : { name, meaning: space.embed(name) },
  );
  const { fit, ...rest } = prototypes({ transfer: true });
  return createRecognizer({
    ...rest,
    pipeline: { ...pipeline, input: { ...pipeline.input, leastRateHz: LEAST_RATE_HZ } },
    model: await fit(kept, seen, context),
    trained: [],
    space,
  }).save();
}

for (const placement of Object.keys(SITES)) {
  const bytes = await trainOn(placement);
  const asset = new URL(`../assets/pretrained-${placement}`, import.meta.url).href;
  const header = '// Made by scripts/train-pretrained.ts from public datasets: see NOTICE.md.';
  const base64 = Buffer.from(bytes).toString('base64');
  await writeFile(new URL(`${asset}.js`), `${header}\nexport default '${base64}';\n`);
  await writeFile(
    new URL(`${asset}.d.ts`),
    'declare const base64: string;\nexport default base64;\n',
  );
  console.log(`${placement}: ${base64.length} bytes`);
}
