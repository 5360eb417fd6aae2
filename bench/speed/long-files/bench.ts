import { execFileSync } from 'node:child_process';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { simulateRecording, train } from 'zeroshot-har';
import { loadActivitySpace } from 'zeroshot-har/english';
import layers from '../../../assets/encoder.js';
import { cwa } from '../../../test/support/native-files.js';
import type { Benchmark, Case, Peer } from '../benchmark.js';

const RATE_HZ = 100;
const ACTIVITIES = ['sitting', 'walking', 'jogging', 'typing', 'cycling', 'standing'] as const;
const BLOCKS_AN_HOUR = 3000;

function simulate(subject: string, seconds: number): ReturnType<typeof simulateRecording> {
  const plan = ACTIVITIES.map((activity) => ({ activity, seconds }));
  return simulateRecording(plan, { subject, rateHz: RATE_HZ });
}

/** An hour of the six activities in turn, in g. */
function anHour(): number[][] {
  const { times, values } = simulate('e', 3600 / ACTIVITIES.length);
  return Array.from(times, (_, row) => [0, 1, 2].map((axis) => values[3 * row + axis] / 9.80665));
}

function writeCsv(folder: string, hours: number): void {
  const axes = anHour().map((row) => row.map((value) => value.toFixed(4)).join(','));
  const file = join(folder, 'long.csv');
  writeFileSync(file, 'time,acc_x (g),acc_y (g),acc_z (g)\n');
  for (let hour = 0; hour < hours; hour++) {
    const rows = axes.map((text, row) => `${(3600 * hour + row / RATE_HZ).toFixed(2)},${text}\n`);
    appendFileSync(file, rows.join(''));
  }
}

/** Like a real Axivity, it runs a little off its nominal rate. */
function writeCwa(folder: string, hours: number): void {
  const counts = anHour().map((row) => row.map((value) => Math.round(64 * value)));
  for (let hour = 0; hour < hours; hour++) {
    const options = { packed: true, exponent: 2, trueHz: 99.3, firstBlock: BLOCKS_AN_HOUR * hour };
    appendFileSync(join(folder, 'long.cwa'), cwa(counts, options).subarray(hour > 0 ? 1024 : 0));
  }
}

function writeOnnx(folder: string): void {
  writeFileSync(join(folder, 'encoder.json'), JSON.stringify(layers));
  const script = fileURLToPath(new URL('make_onnx.py', import.meta.url));
  execFileSync(process.env.HAR_PYTHON ?? 'python3', [script, folder]);
}

const whole = { wholeProcess: true, threaded: true };
const command = (...args: string[]): Case['ours'] => ({
  name: 'zeroshot-har',
  script: 'ours.ts',
  args,
  ...whole,
});
const reading = (name: string): Peer => ({
  name: `${name}, only reading it as CSV`,
  script: 'read.py',
  args: [name],
  ...whole,
});

export default {
  title: 'Long files at 100 Hz from the command line, on two cores',
  cases: [
    {
      name: 'A day of CSV to a timeline, pretrained',
      prepare(folder) {
        writeCsv(folder, 24);
        writeOnnx(folder);
      },
      ours: command('classify', 'long.csv', '--placement', 'wrist', '--timeline', '--json'),
      peers: [
        reading('polars'),
        reading('pandas'),
        { name: 'polars, SciPy and ONNX Runtime', script: 'encode.py', ...whole },
      ],
    },
    {
      name: 'The same with a trained model',
      async prepare(folder) {
        const people = ['a', 'b', 'c', 'd'].map((subject) => simulate(subject, 120));
        const recognizer = await train(people, { space: await loadActivitySpace() });
        writeFileSync(join(folder, 'model.har'), recognizer.save());
        writeCsv(folder, 24);
      },
      ours: command('classify', 'long.csv', '--model', 'model.har', '--timeline', '--json'),
      peers: [reading('polars')],
    },
    {
      name: 'A week of .cwa to daily summaries',
      prepare(folder) {
        writeCsv(folder, 7 * 24);
        writeCwa(folder, 7 * 24);
      },
      ours: command('summarize', 'long.cwa', '--json'),
      peers: [reading('polars')],
      isLong: true,
    },
  ],
} satisfies Benchmark;
