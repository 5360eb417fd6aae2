import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { simulateRecording, train } from 'zeroshot-har';
import { loadActivitySpace } from 'zeroshot-har/english';
import type { Benchmark } from '../benchmark.js';

const RATE_HZ = 100;
const ACTIVITIES = ['sitting', 'walking', 'jogging', 'typing', 'cycling', 'standing'] as const;

function simulate(subject: string, seconds: number): ReturnType<typeof simulateRecording> {
  const plan = ACTIVITIES.map((activity) => ({ activity, seconds }));
  return simulateRecording(plan, { subject, rateHz: RATE_HZ });
}

async function prepare(folder: string): Promise<void> {
  const people = ['a', 'b', 'c', 'd'].map((subject) => simulate(subject, 120));
  const recognizer = await train(people, { space: await loadActivitySpace() });
  writeFileSync(join(folder, 'model.har'), recognizer.save());

  const { times, values } = simulate('e', 3600 / ACTIVITIES.length);
  const axes = Array.from(times, (_, row) =>
    [0, 1, 2].map((axis) => (values[3 * row + axis] / 9.80665).toFixed(4)).join(','),
  );
  const file = join(folder, 'day.csv');
  writeFileSync(file, 'time,acc_x (g),acc_y (g),acc_z (g)\n');
  for (let hour = 0; hour < 24; hour++) {
    const rows = axes.map((text, row) => `${(3600 * hour + times[row]).toFixed(2)},${text}\n`);
    appendFileSync(file, rows.join(''));
  }
}

export default {
  title: 'Classifying a day at 100 Hz from the command line, against only reading it',
  cases: [
    {
      name: '8.6 million simulated rows, default model, JSON out',
      prepare,
      ours: { name: 'zeroshot-har', script: 'ours.ts', wholeProcess: true },
      // The answer is the number of 5 s windows.
      peers: [{ name: 'pandas', script: 'peer.py', wholeProcess: true, tolerance: 0 }],
    },
  ],
} satisfies Benchmark;
