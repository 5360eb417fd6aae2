/** The recordings that the shipped models may learn from: see NOTICE.md. */
import { createRandom } from '../../src/numeric/random.js';
import { toUnitLength } from '../../src/numeric/vectors.js';
import type { Placement } from '../../src/pretrained/index.js';
import { cropRecording } from '../../src/signal/crop.js';
import { resample } from '../../src/signal/resampling/resampler.js';
import { triad } from '../../src/signal/sensors.js';
import { ACCELERATION } from '../../src/signal/units.js';
import { rhythms } from '../../src/simulation/activities.js';
import { MOVEMENT_TABLE } from '../../src/simulation/descriptions.js';
import { parseMovements } from '../../src/simulation/movement.js';
import { simulateRecording } from '../../src/simulation/simulator.js';
import { readSet } from '../training-sets.js';

export const RATE_HZ = 20;
export const CHANNELS = triad('acc', ACCELERATION);

/** One person doing one activity, as one accelerometer felt it, at {@link RATE_HZ}. */
export interface Take {
  /** The dataset and where its sensor was worn. */
  source: string;
  placement: Placement;
  site: string;
  /** The person and, where they wore several, the sensor. */
  wearer: string;
  activity: string;
  /** Three values a sample, in m/s². */
  values: Float32Array;
  /** The direction of gravity while this wearer walks, where that is known. */
  upright?: Float32Array;
}

/** The sets at each site. Left and right are one site. */
const SITES = {
  wrist: [
    'wisdm2019-watch',
    'dsads:right_arm',
    'dsads:left_arm',
    'fallalld-wrist',
    'umafall-wrist',
    'mex-wrist',
    'physio-wrist',
    'uwash-wrist',
  ],
  trunk: [
    'dsads:torso',
    'fallalld-waist',
    'fallalld-neck',
    'umafall-waist',
    'umafall-chest',
    'sisfall-waist',
  ],
  thigh: ['wisdm2019-phone', 'dsads:right_leg', 'dsads:left_leg', 'umafall-pocket', 'mex-thigh'],
};

/** What the lexicon calls an activity whose own label it would read otherwise. */
const NAMES: Record<string, string> = {
  'back extension lying down': 'back extensions',
  'clam exercise': 'clamshells',
  crouching: 'kneeling down',
  'getting in and out of a car': 'getting into car',
  'getting up from a bed': 'lie to stand',
  'lying down and sitting up': 'sit to lie',
  'lying down on a bed': 'stand to lie',
  'making a phone call': 'talking on phone',
  'raising hands': 'raising hand',
  'sitting down and standing up': 'chair stands',
  'sitting in a bus or metro': 'riding bus',
  'standing in a bus or metro': 'standing on bus',
  'walking up and down stairs': 'climbing stairs',
  'walking up and down stairs fast': 'climbing stairs fast',
};
const NAMELESS = ['clapping once'];

/** Reads every take under the folder that holds dsads/, wisdm2019/ and open/. */
export async function readTakes(folder: string): Promise<Take[]> {
  const takes: Take[] = [];
  for (const [site, sets] of Object.entries(SITES)) {
    const placement = site === 'wrist' ? 'wrist' : 'body';
    for (const set of sets) {
      const source = set.replace(/left_|right_/, '');
      for (const recording of await readSet(folder, set)) {
        const wearer = recording.subject ?? '';
        for (const { start, end, label } of recording.stretches) {
          if (NAMELESS.includes(label)) continue;
          const { values } = resample(cropRecording(recording, start, end), { rateHz: RATE_HZ });
          takes.push({ source, placement, site, wearer, activity: NAMES[label] ?? label, values });
        }
      }
    }
  }
  return takes;
}

/** The takes, each with the mean direction of its wearer's level walking as its upright. */
export function withUprights(takes: Take[]): Take[] {
  const sums = new Map<string, Float32Array>();
  for (const { activity, wearer, values } of takes) {
    if (!['walking', 'walking slowly'].includes(activity)) continue;
    const sum = sums.get(wearer) ?? new Float32Array(3);
    values.forEach((value, i) => (sum[i % 3] += value));
    sums.set(wearer, sum);
  }
  sums.forEach(toUnitLength);
  return takes.map((take) => ({ ...take, upright: sums.get(take.wearer) }));
}

/** Each described and each everyday activity, done by this many people at each placement. */
export function simulateTakes(people: Record<Placement, number>, seconds: number): Take[] {
  const described = parseMovements(MOVEMENT_TABLE);
  const names = new Set([...described.keys(), ...Object.keys(rhythms())]);
  names.delete('kettlebell swing');
  const random = createRandom(1);
  return (['wrist', 'body'] as const).flatMap((placement) =>
    [...names].flatMap((activity) =>
      Array.from({ length: people[placement] }, (_, person): Take => {
        const subject = `simulated ${person}`;
        const ways = described.get(activity) ?? [];
        // One person in six does an activity that is also an everyday one in that plain way.
        const movement = person % 6 === 0 ? undefined : ways[person % ways.length];
        const options = { subject, placement, rateHz: RATE_HZ };
        const { values } = simulateRecording([{ activity, seconds, movement }], options);
        const [y, z] = [0.12 * random.normal(), 0.12 * random.normal()];
        const upright = toUnitLength(Float32Array.of(1, y, z));
        const [source, site] = [
          `simulated ${placement}`,
          placement === 'wrist' ? 'wrist' : 'trunk',
        ];
        const wearer = `${subject} ${placement}`;
        return { source, placement, site, wearer, activity, values, upright };
      }),
    ),
  );
}

/** Level walking played slower and faster, since few of the sets have it at several speeds. */
export function atOtherSpeeds(takes: Take[]): Take[] {
  const speeds = [
    { activity: 'walking slowly', tempo: 0.82, vigor: 0.62 },
    { activity: 'walking fast', tempo: 1.15, vigor: 1.5 },
  ];
  const walks = takes.filter(({ activity }) => activity === 'walking');
  return speeds.flatMap(({ activity, tempo, vigor }) =>
    walks.map((take) => {
      const axes = axesOf(take.values).map((axis) => withVigor(axis, vigor));
      const times = Float64Array.from(axes[0], (_, i) => i / RATE_HZ / tempo);
      const values = take.values.map((_, i) => axes[i % 3][Math.floor(i / 3)]);
      const played = { channels: CHANNELS, times, values, stretches: [], events: [] };
      const source = `${take.site} at other speeds`;
      return { ...take, source, activity, values: resample(played, { rateHz: RATE_HZ }).values };
    }),
  );
}

/** The three axes of some samples. */
export function axesOf(values: Float32Array): Float32Array[] {
  return [0, 1, 2].map((c) => new Float32Array(values.length / 3).map((_, i) => values[3 * i + c]));
}

/** An axis with its departures from its mean scaled. */
export function withVigor(axis: Float32Array, vigor: number): Float32Array {
  const mean = axis.reduce((a, b) => a + b) / axis.length;
  return axis.map((value) => mean + vigor * (value - mean));
}
