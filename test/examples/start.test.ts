import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { simulateRecording } from 'zeroshot-har';
import { useBuiltPackage } from '../support/built-package.js';
import { describeWithExports } from '../support/real-data.js';

const { folder } = useBuiltPackage();
const here = join(folder, 'my files');

/** As npm runs it: in the package's folder, with the user's own in INIT_CWD. */
function start(...args) {
  const env = { ...process.env, npm_lifecycle_event: 'start', INIT_CWD: here };
  return spawnSync(process.execPath, ['start.mjs', ...args], {
    cwd: folder,
    env,
    encoding: 'utf8',
  });
}

const timelines = (output) =>
  output
    .split('\n\n')
    .map((block) =>
      Array.from(block.matchAll(/^ {2}\S+ - \S+ {2}(.+?)(?: {2}|$)/gm), (it) => it[1]),
    )
    .filter((labels) => labels.length > 0);

beforeAll(() => {
  copyFileSync(new URL('../../examples/start.js', import.meta.url), join(folder, 'start.mjs'));
  mkdirSync(here);
  const plan = ['walking', 'rowing', 'resting'].map((activity) => ({ activity, seconds: 30 }));
  const { times, values } = simulateRecording(plan, { placement: 'body' });
  const rows = Array.from(times, (time, i) =>
    [500 + time, ...values.subarray(3 * i, 3 * i + 3)].join(),
  );
  const write = (name, header, lines) =>
    writeFileSync(join(here, name), [header, ...lines].join('\n'));
  const header = 'time,acc_x (m/s2),acc_y (m/s2),acc_z (m/s2)';
  write('outing.csv', header, rows);
  write('short.csv', header, rows.slice(0, 50));
  write('bare.csv', 'time,acc_x,acc_y,acc_z', rows);
  write('empty.csv', '', []);
});

test('with no file, it simulates, and shows naming, "none", teaching and counting', () => {
  const { stdout, status } = start();
  expect(status).toBe(0);
  expect(stdout).toContain('simulated');
  const [outing, before, after] = timelines(stdout);
  expect(outing).toEqual(['walking', 'jogging', 'resting']);
  expect(before).toEqual(['walking', 'none fits', 'resting']);
  expect(after).toEqual(['walking', 'kettlebell swing', 'resting']);
  // The simulated person takes 1.85 steps and makes 0.65 swings a second.
  expect(Math.abs(/walking .* (\d+) steps/.exec(stdout)[1] - 74)).toBeLessThan(8);
  expect(Math.abs(/swing .* (\d+) repetitions/.exec(stdout)[1] - 19.5)).toBeLessThan(3);
});

test("a path is meant from the user's folder, and times count from the file's start", () => {
  const { stdout } = start('outing.csv', '--teach', 'erg', '--from', '35');
  expect(stdout).toContain('After learning "erg" from 0:35 to 0:50');
  expect(timelines(stdout)[1]).toEqual(['walking', 'erg', 'resting']);
});

test('a file alone is enough to learn from, and --units settles a missing unit', () => {
  const [before, after] = timelines(start('bare.csv', '--units', 'm/s2').stdout);
  expect([before[0], before.at(-1)]).toEqual(['walking', 'resting']);
  expect(after).toContain('my activity');
});

test.each([
  [['absent.csv'], /^error: [^/]*absent\.csv/],
  [['empty.csv'], /empty\.csv/],
  [['short.csv'], /short\.csv is too short: 1\.5 s/],
  [['bare.csv'], /bare\.csv.*--units/],
  [['outing.csv', '--from', '900'], /--from .* 0 to 89/],
  [['--placement', 'ankle'], /"wrist", "body"/],
])('%j fails with one clear line', (args, message) => {
  const { stderr, status } = start(...args);
  expect(status).toBe(1);
  expect(stderr).toMatch(message);
  expect(stderr.trim().split('\n')).toHaveLength(1);
});

describeWithExports('real exports', () => {
  test.each(['phyphox_comma.csv', 'physics_toolbox_multi.csv', 'geneactiv.csv'])('%s', (name) => {
    const [before, after] = timelines(start(join(process.env.HAR_EXPORTS, name)).stdout);
    expect(before).not.toContain('my activity');
    expect(after).toContain('my activity');
  });
});
