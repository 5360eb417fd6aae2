import { spawnSync } from 'node:child_process';
import { renameSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { readRecording } from 'zeroshot-har/node';
import { loadPretrained } from 'zeroshot-har/pretrained';
import { csv, useShell } from './shell.js';

const shell = useShell();
const CLASSIFY = 'classify long.csv --placement wrist --step 0.5';
let expected, lines;

beforeAll(async () => {
  const plan = ['walking', 'sitting', 'jogging', 'typing'].map((activity) => [activity, 800]);
  lines = csv(plan, { rateHz: 100 }).split('\n');
  lines.splice(200_000, 3000);
  shell.write('long.csv', lines.join('\n'));
  const recognizer = (await loadPretrained('wrist')).withStep(0.5);
  const recording = await readRecording(shell.path('long.csv'));
  expected = {
    scores: recognizer.classify(recording).map(({ start, scores }) => ({ start, scores })),
    timeline: recognizer.timeline(recording),
  };
});

const scoresOf = (records) => records.map(({ start, scores }) => ({ start, scores }));
const scoresIn = (text) => scoresOf(text.match(/.+/g).map((line) => JSON.parse(line)));

test.runIf(availableParallelism() > 1)('a long file is shared, and gives the same bits', () => {
  shell.write(
    'spy.cjs',
    `const { prototype } = require('node:worker_threads').Worker;
    const post = prototype.postMessage;
    prototype.postMessage = function (...all) { console.error('shared'); post.apply(this, all); };`,
  );
  const words = ['-r', './spy.cjs', shell.cli, ...CLASSIFY.split(' '), '--step', '0.1', '--csv'];
  const options = { cwd: shell.path('.'), encoding: 'utf8', maxBuffer: 1e9 } as const;
  expect(spawnSync(process.execPath, words, options).stderr).toContain('shared');

  expect(scoresOf(shell.json(CLASSIFY))).toEqual(expected.scores);
  const rows = shell.json(`${CLASSIFY} --timeline`);
  expect(rows.filter((it) => !it.unclassified)).toMatchObject(expected.timeline.segments);
  expect(rows.filter((it) => it.unclassified === 'gap')).toHaveLength(1);
});

test('what came before a bad line is still written', () => {
  shell.write('bad.csv', [...lines.slice(0, 300_000), '1,2', ...lines.slice(300_000)].join('\n'));
  const { stdout, stderr, status } = shell.run(`${CLASSIFY.replace('long', 'bad')} --json`);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/line 300001: expected 4 columns/)]);
  const written = scoresIn(stdout);
  expect(written).toEqual(expected.scores.slice(0, written.length));
  expect(written.at(-1).start).toBeGreaterThan(2800);
});

test('if the thread dies with work in hand, nothing is lost', () => {
  const worker = join(dirname(shell.cli), 'worker-predict.js');
  renameSync(worker, `${worker}.kept`);
  try {
    shell.write(
      worker.slice(shell.path('.').length),
      `import { parentPort, workerData } from 'node:worker_threads';
      parentPort.on('message', () => { throw new Error('out of memory'); });
      workerData.room[0] = 4;`,
    );
    expect(scoresOf(shell.json(CLASSIFY))).toEqual(expected.scores);
  } finally {
    renameSync(`${worker}.kept`, worker);
  }
});

test('where Node forbids threads, one does all the work', () => {
  const permission = ['--permission', '--experimental-permission'].find((flag) =>
    process.allowedNodeEnvironmentFlags.has(flag),
  );
  const words = [permission, '--allow-fs-read=*', shell.cli, ...CLASSIFY.split(' '), '--json'];
  const options = { cwd: shell.path('.'), encoding: 'utf8', maxBuffer: 1e9 } as const;
  const { stdout, stderr, status } = spawnSync(process.execPath, words, options);
  expect(status, stderr).toBe(0);
  expect(scoresIn(stdout)).toEqual(expected.scores);
});
