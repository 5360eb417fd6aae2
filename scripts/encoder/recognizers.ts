/** Fits the two shipped recognizers on the encoder's features, through the public API. */
import {
  HarError,
  joinFeatures,
  loadEncoder,
  motionFeatures,
  prototypes,
  train,
} from '../../src/index.js';
import type { Recording, SemanticSpace } from '../../src/index.js';
import type { ActivitySpace } from '../../src/english/index.js';
import { poseFeatures } from '../../src/features/pose.js';
import { decodeModelFile, encodeModelFile } from '../../src/model-file/container.js';
import { groupIndices, spreadOver } from '../../src/numeric/indices.js';
import { createRandom } from '../../src/numeric/random.js';
import type { Input } from '../../src/pipeline/input.js';
import type { Placement } from '../../src/pretrained/index.js';
import { LEAST_RATE_HZ, simulateShaking } from '../training-sets.js';
import { axesOf, CHANNELS, RATE_HZ, type Take } from './sources.js';
import { createAugmenter } from './windows.js';

const SAMPLES = 5 * RATE_HZ;
/** For each wearer and activity, so that long recordings outweigh no others. */
const MOST_WINDOWS = 8;
/** An activity with fewer windows at a site has no mean worth keeping. */
const LEAST_WINDOWS = 20;

/** The model file for one placement, without the encoder's weights, which the two share. */
export async function fitRecognizer(
  placement: Placement,
  takes: Take[],
  space: ActivitySpace,
  usesEncoder: boolean,
): Promise<Uint8Array> {
  const encoder = { ...(await loadEncoder()), save: () => null };
  const recordings = recordingsOf(
    takes.filter((it) => it.placement === placement),
    space,
  );
  const shaking = simulateShaking().map((it) => ({ ...it, site: recordings[0].site }));
  const nameless = shaking.map(({ stretches }) => stretches[0].label);
  const embed: SemanticSpace['embed'] = (name) => {
    if (nameless.includes(name)) throw new HarError('unknown-name', 'It is only background.');
    return space.embed(name);
  };
  // A watch sits the same way every day, but a phone goes into a pocket any way round.
  const features = placement === 'wrist' ? joinFeatures([encoder, poseFeatures()]) : encoder;
  const recognizer = await train([...recordings, ...shaking], {
    ...(usesEncoder
      ? { features, upright: 'walking' }
      : { features: motionFeatures({ orientationFree: true }) }),
    projection: prototypes({ transfer: true }),
    window: { samples: SAMPLES },
    rateHz: RATE_HZ,
    space: { id: space.id, activities: space.activities, embed },
  });
  const state = decodeModelFile(recognizer.save(), 'recognizer') as { input: Input };
  const input = { ...state.input, leastRateHz: LEAST_RATE_HZ };
  return encodeModelFile('recognizer', { ...state, input });
}

/**
 * A few windows of each wearer's every activity. A third of them come before the wearer has walked,
 * so that the model knows each activity both with the upright and without.
 */
function recordingsOf(takes: Take[], space: ActivitySpace): Recording[] {
  const augment = createAugmenter(takes, space, createRandom(3));
  const all = groupIndices(takes.keys(), (i) => `${takes[i].wearer}/${takes[i].activity}`).map(
    (group) => {
      const windows = group.flatMap((i) => windowsOf(takes[i].values));
      const vary = augment(takes[group[0]]);
      const chosen = spreadOver(windows.length, MOST_WINDOWS).map((i) => {
        const axes = vary(axesOf(windows[i]));
        return windows[i].map((_, at) => axes[at % 3][Math.floor(at / 3)]);
      });
      return { ...takes[group[0]], windows: chosen };
    },
  );
  const kept = groupIndices(all.keys(), (i) => `${all[i].site}/${all[i].activity}`)
    .filter((group) => group.flatMap((i) => all[i].windows).length >= LEAST_WINDOWS)
    .flatMap((group) => group.map((i) => all[i]));
  const turns = kept.flatMap((take, t) => {
    const early = take.windows.filter((_, w) => (w + t) % 3 === 0);
    const late = take.windows.filter((it) => !early.includes(it));
    if (/^walking( slowly)?$/.test(take.activity)) return { turn: 1, take, windows: take.windows };
    // Any other gait would teach the upright too early.
    if (/walking/.test(take.activity)) return { turn: 2, take, windows: take.windows };
    return [
      { turn: 0, take, windows: early },
      { turn: 2, take, windows: late },
    ];
  });
  return turns
    .filter(({ windows }) => windows.length > 0)
    .sort((a, b) => a.turn - b.turn)
    .map(({ take, windows }) => toRecording(take, windows));
}

/** A clip of under 5 s is held at both ends to fill one window. */
function windowsOf(values: Float32Array): Float32Array[] {
  const count = values.length / 3;
  if (count < SAMPLES / 3) return [];
  const lead = Math.max(0, (SAMPLES - count) >> 1);
  return Array.from({ length: Math.max(1, Math.floor(count / SAMPLES)) }, (_, w) =>
    new Float32Array(3 * SAMPLES).map((_, i) => {
      const at = Math.max(0, Math.min(count - 1, w * SAMPLES + Math.floor(i / 3) - lead));
      return values[3 * at + (i % 3)];
    }),
  );
}

function toRecording(take: Take, windows: Float32Array[]): Recording {
  const values = new Float32Array(3 * SAMPLES * windows.length);
  windows.forEach((window, w) => values.set(window, w * window.length));
  const times = new Float64Array(values.length / 3).map((_, i) => i / RATE_HZ);
  const stretches = [{ start: 0, end: times.length / RATE_HZ, label: take.activity }];
  const wearer = { subject: take.wearer, site: take.site };
  return { channels: CHANNELS, times, values, stretches, events: [], ...wearer };
}
