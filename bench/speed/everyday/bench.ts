import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { simulateRecording } from '../../../src/index.js';
import type { Benchmark, Case } from '../benchmark.js';

function writeMinute(folder: string): void {
  const plan = [{ activity: 'walking', seconds: 60 }] as const;
  const { times, values } = simulateRecording(plan, { rateHz: 50 });
  const rows = Array.from(times, (time, row) => [time, ...values.subarray(3 * row, 3 * row + 3)]);
  const header = 'time,acc_x (m/s^2),acc_y (m/s^2),acc_z (m/s^2)';
  writeFileSync(join(folder, 'minute.csv'), `${[header, ...rows].join('\n')}\n`);
}

function command(name: string, ...args: string[]): Case {
  const ours = { name: 'zeroshot-har', script: 'command.ts', threaded: true };
  const empty = { ...ours, name: 'An empty Node process', args: ['empty'] };
  return { name: `Process: ${name}`, args, prepare: writeMinute, ours, peers: [empty] };
}

/** `size` is the number of activities, people, sensors, and minutes of each person's activity. */
function call(name: string, work: string, size: number[]): Case {
  const ours = { name: 'zeroshot-har', script: 'library.ts' };
  return { name, args: [work, ...size.map(String)], prepare() {}, ours, peers: [] };
}

const pretrained = ['classify', 'minute.csv', '--placement', 'wrist'];
const usual = [6, 10, 1, 2];

export default {
  title: 'Everyday work with the default model, on simulated data',
  cases: [
    command('`inspect` a minute', 'inspect', 'minute.csv'),
    command('`classify` a minute, pretrained', ...pretrained),
    command(
      'the same, with a name outside the lexicon',
      ...pretrained,
      '--activities',
      'walking,spelunking',
    ),
    call('`train` 6 activities, 10 people, 2 h', 'train', usual),
    call('`train` 18 activities, 100 people, 60 h', 'train', [18, 100, 1, 2]),
    call('`train` 100 activities, 10 people, 17 h', 'train', [100, 10, 1, 1]),
    call('`train` 12 activities, 8 people, 3 h of 90 channels', 'train', [12, 8, 30, 2]),
    call('`loadRecognizer`, 6 activities', 'load', usual),
    call('`withExamples` of 20 s', 'enroll', usual),
    call('`classify` an hour', 'classify', usual),
    call('`adaptTo` an hour', 'adapt', usual),
  ],
} satisfies Benchmark;
