import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { simulateRecording, train, type SimulatedActivity } from '../../../src/index.js';
import { writeArray } from '../arrays.js';
import type { Benchmark, Case } from '../benchmark.js';

const ACTIVITIES: SimulatedActivity[] = ['walking', 'jogging', 'resting', 'typing', 'cycling'];
const HOUR = 3600;
const plan = ACTIVITIES.map((activity) => ({ activity, seconds: 60 }));

function live(name: string, hours: number, chunkSamples: number, stepSeconds: number): Case {
  return {
    name: `${hours} h at 100 Hz, ${name}`,
    args: [hours * HOUR, chunkSamples, stepSeconds].map(String),
    async prepare(folder) {
      const people = ['a', 'b', 'c'].map((subject) => simulateRecording(plan, { subject }));
      writeFileSync(join(folder, 'model.har'), (await train(people)).save());
      const { times, values } = simulateRecording(plan, { subject: 'd', rateHz: 100 });
      writeArray(join(folder, 'samples.npy'), { rows: times.length, columns: 3, data: values });
    },
    ours: { name: 'zeroshot-har', script: 'ours.ts' },
    peers: [{ name: 'Real time', seconds: hours * HOUR }],
  };
}

export default {
  title: 'Live classification of a 3-axis stream, with smoothing and a jittery clock',
  cases: [
    live('sample by sample', 2, 1, 5),
    live('sample by sample, a prediction a second', 2, 1, 1),
    live('in chunks of 1 s', 2, 100, 5),
    live('in chunks of 100 s', 24, 10_000, 5),
  ],
} satisfies Benchmark;
