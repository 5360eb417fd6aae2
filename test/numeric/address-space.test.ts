import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { useBuiltPackage } from '../support/built-package.js';

const { folder } = useBuiltPackage();

// It makes each kind of memory in turn: the scratch, a signal bank, an SVR's and a network's.
const program = `
  import * as har from 'zeroshot-har';
  const plan = ['walking', 'sitting'].map((activity) => ({ activity, seconds: 40 }));
  const [mine, ...others] = ['a', 'b', 'c'].map((subject) => har.simulateRecording(plan, { subject }));
  const labels = [];
  for (const projection of [undefined, har.matchingNetwork({ units: 16, epochs: 1 })]) {
    const saved = (await har.train(others, { projection })).save();
    labels.push(har.loadRecognizer(saved).classify(mine).map(({ label }) => label));
  }
  const { data } = (await har.fitSvr([[0], [1], [2]], [[0], [1], [2]], { C: 100 })).predict([[1]]);
  console.log(JSON.stringify({ backend: har.numericBackend(), labels, predicted: data[0] }));`;

function runWithin(kilobytes) {
  const script = `ulimit -v ${kilobytes} && exec "$0" program.mjs`;
  const run = spawnSync('sh', ['-c', script, process.execPath], { cwd: folder, encoding: 'utf8' });
  expect(run.stderr).toBe('');
  return JSON.parse(run.stdout);
}

describe.runIf(process.platform === 'linux')('under ulimit -v', () => {
  let free;
  beforeAll(() => {
    writeFileSync(join(folder, 'program.mjs'), program);
    free = runWithin('unlimited');
  });

  // These leave room for no WebAssembly memory, barely for one, for one and for two.
  test.each([4, 11, 16, 24])(
    'of %i GB, models train, load and classify as without it',
    (gigabytes) => {
      const { labels, predicted } = runWithin(gigabytes * 2 ** 20);
      expect(labels).toEqual(free.labels);
      expect(predicted).toBeCloseTo(free.predicted, 2);
    },
  );

  test('the backend tells whether WebAssembly got its memory', () => {
    expect([free.backend, runWithin(4 * 2 ** 20).backend]).toEqual(['simd', 'plain']);
  });
});
