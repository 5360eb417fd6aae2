// The recordings that what we ship may learn from: DSADS, WISDM and the sets under open/.
import { join } from 'node:path';
import { readDataset } from '../src/node/datasets/read-dataset.js';
import { readLabelledData } from '../src/node/labelled-data.js';
import { createRandom } from '../src/numeric/random.js';
import { toUnitLength } from '../src/numeric/vectors.js';
import { selectChannels } from '../src/signal/channels.js';
import { createRecording } from '../src/signal/create-recording.js';
import { measureRate } from '../src/signal/rate.js';
import type { Recording } from '../src/signal/recording.js';
import { triad } from '../src/signal/sensors.js';
import { ACCELERATION, GRAVITY } from '../src/signal/units.js';

export const LEAST_RATE_HZ = 12.5;

const AXES = ['x', 'y', 'z'];

/**
 * One accelerometer's recordings, such as `mex-wrist` or `dsads:torso`. The same person with
 * another sensor counts as another.
 */
export async function readSet(folder: string, set: string): Promise<Recording[]> {
  const [name, limb] = set.split(':');
  const all =
    name === 'dsads' || name === 'wisdm2019-watch' || name === 'wisdm2019-phone'
      ? await readDataset(name, join(folder, name.split('-')[0]))
      : await readLabelledData(join(folder, 'open', name));
  const sensor = limb ? `${limb}_acc` : 'acc';
  return all
    .filter(({ times }) => (measureRate(times) ?? 0) >= LEAST_RATE_HZ)
    .map((recording) => {
      const picked = selectChannels(
        recording,
        AXES.map((axis) => `${sensor}_${axis}`),
      );
      const channels = picked.channels.map(({ unit }, a) => ({ name: `acc_${AXES[a]}`, unit }));
      return { ...picked, channels, subject: `${set} ${recording.subject}` };
    });
}

/** No movement at all: white noise and an engine's vibration, each at several strengths in m/s². */
export function simulateShaking(): Recording[] {
  const { normal, uniform } = createRandom(0);
  const channels = triad('acc', ACCELERATION);
  return [0.25, 0.7, 2, 5].flatMap((level) =>
    Array.from({ length: 24 }, (_, take) => {
      const isNoise = take % 2 === 0;
      const rateHz = [20, 50, 100][take % 3];
      const hz = 5 + 5 * uniform();
      const up = toUnitLength(Float32Array.from(AXES, normal));
      const strength = level * 1.7 ** (uniform() - 0.5);
      const axes = AXES.map(() => ({ phase: 7 * uniform(), share: 0.3 + uniform() }));
      const samples = Array.from({ length: 30 * rateHz }, (_, i) =>
        axes.map(({ phase, share }, a) => {
          const engine = share * Math.sin((2 * Math.PI * hz * i) / rateHz + phase) + 0.2 * normal();
          return GRAVITY * up[a] + strength * (isNoise ? normal() : engine);
        }),
      );
      const label = `${isNoise ? 'noise' : 'vibration'} of ${level}`;
      return createRecording({ channels, rateHz, samples, label, subject: `shaking ${take}` });
    }),
  );
}
