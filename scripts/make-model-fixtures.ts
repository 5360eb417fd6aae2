// Writes a small model file of each kind to test/fixtures/models, with what it makes of a recording.
// Later releases must still open these files, so once a release is out, only ever add to them:
//   npx tsx scripts/make-model-fixtures.ts NAME...
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import {
  buildAttributeSpace,
  createRecording,
  dctFeatures,
  frameFeatures,
  hmmClassifier,
  joinFeatures,
  matchingNetwork,
  motionFeatures,
  nearestNeighbor,
  preset,
  ridge,
  simulateRecording,
  statisticalFeatures,
  svm,
  train,
  trainDetector,
  type Detector,
  type Recognizer,
  type Recording,
  type SimulatedActivity,
  type TrainOptions,
} from '../src/index.js';
import { loadPretrained, type Placement } from '../src/pretrained/index.js';

const folder = new URL('../test/fixtures/models/', import.meta.url);
const space = buildAttributeSpace({
  walking: { steps: 1, effort: 0.4, upright: 1 },
  jogging: { steps: 1, effort: 0.8, upright: 1 },
  sitting: { steps: 0, effort: 0, upright: 0 },
  standing: { steps: 0, effort: 0.1, upright: 1 },
  running: { steps: 1, effort: 1, upright: 1 },
});

function simulate(activities: SimulatedActivity[], seconds: number, subject: string): Recording {
  const plan = activities.map((activity) => ({ activity, seconds }));
  return simulateRecording(plan, { subject, rateHz: 25 });
}

const people = (activities: SimulatedActivity[], seconds: number): Recording[] =>
  ['a', 'b', 'c'].map((subject) => simulate(activities, seconds, subject));
const exercise = people(['walking', 'jogging', 'sitting', 'standing'], 16);
const postures = people(new Array(5).fill(['sitting', 'standing']).flat(), 8);
const waving = simulate(['waving'], 6, 'd');
const fit = (options: TrainOptions): Promise<Recognizer> =>
  train(exercise, { space, window: { seconds: 2 }, ...options });
const plain = { features: statisticalFeatures(['mean', 'std']) };
const dct = dctFeatures({ coefficients: 6 });

/** A shipped recognizer after all that a user can do to it. */
async function personalized(placement: Placement): Promise<Recognizer> {
  const wearer = simulate(['walking', 'jogging', 'sitting'], 20, 'd');
  return (await loadPretrained(placement, ['walking', 'jogging', 'sitting', 'cycling']))
    .withExamples('waving', simulate(['waving'], 15, 'd'))
    .withExamples('walking', simulate(['walking'], 10, 'd'))
    .withIgnored(simulate(['boxing'], 10, 'd'))
    .adaptTo(wearer)
    .withStep(0.5);
}

const MODELS: Record<string, () => Promise<Recognizer | Detector>> = {
  prototypes: async () =>
    (await fit({ features: motionFeatures({ orientationFree: true }) }))
      .withActivity('running')
      .adaptTo(exercise[0])
      .withExamples('waving', waving),
  'prototypes-details': async () =>
    (await fit({})).withActivity('running').withExamples('waving', waving),
  svr: async () =>
    (await fit({ ...preset('matsuki'), window: { seconds: 2 } })).withActivity('running'),
  ridge: async () => (await fit({ ...plain, projection: ridge() })).withActivity('running'),
  svm: () => fit({ ...plain, scaleChannels: 'standard', projection: svm() }),
  'matching-network': async () =>
    (await fit({ features: dct, projection: matchingNetwork({ units: 16 }) })).withExamples(
      'waving',
      waving,
    ),
  'nearest-neighbor': async () =>
    (
      await fit({ features: joinFeatures([plain.features, dct]), projection: nearestNeighbor() })
    ).withExamples('waving', waving),
  'hmm-classifier': () => fit({ features: frameFeatures(), projection: hmmClassifier() }),
  'pretrained-wrist': () => personalized('wrist'),
  'pretrained-body': async () => (await personalized('body')).withRefusal(false),
  detector: () => trainDetector(postures, { windowSeconds: 2 }),
  'hmm-detector': () => trainDetector(postures, { windowSeconds: 2, hmm: { states: 3 } }),
};

// The recording is kept as numbers, so that the fixtures outlive changes to the simulator.
mkdirSync(folder, { recursive: true });
const recordingFile = new URL('recording.json', folder);
if (!existsSync(recordingFile)) {
  const { channels, values } = simulate(['jogging', 'sitting', 'standing', 'waving'], 6, 'd');
  const samples = Array.from(values, (value) => Number(value.toFixed(3)));
  writeFileSync(recordingFile, JSON.stringify({ channels, rateHz: 25, samples }));
}
const recording = createRecording(JSON.parse(readFileSync(recordingFile, 'utf8')));

for (const name of process.argv.slice(2)) {
  const model = await MODELS[name]();
  const results = 'detect' in model ? model.detect(recording) : model.classify(recording);
  const bytes = model.save();
  const stem = `${name}.v${new DataView(bytes.buffer).getUint32(8, true)}`;
  writeFileSync(new URL(`${stem}.har`, folder), bytes, { flag: 'wx' });
  writeFileSync(new URL(`${stem}.json`, folder), JSON.stringify(results));
  console.log(`${name}: ${bytes.length} bytes, ${results.length} results`);
}
