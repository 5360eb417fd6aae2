import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { compare } from '../../bench/speed/compare.js';
import { runSide } from '../../bench/speed/side.js';

const measured = (seconds, answer = [1, 2]) => ({ seconds, firstSeconds: 9, peakMb: 300, answer });
const peer = { name: 'peer', script: 'peer.py', tolerance: 0.1 };
const lineFor = (outcome) => compare({ name: 'case' }, measured(2), peer, outcome);

const home = mkdtempSync(join(tmpdir(), 'har-side-'));
afterAll(() => rmSync(home, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

function run(source) {
  writeFileSync(join(home, 'side.ts'), source);
  return runSide({ name: 'side', script: 'side.ts', args: ['4'] }, home, ['3']);
}

test("the ratio is the peer's time over ours", () => {
  expect(lineFor(measured(19)).cells.slice(-3)).toEqual(['19 s', '300 MB', '9.5']);
});

test.each([[[1, 2.2]], [[1]], [[1, null]]])(
  'the answer %j gives a fault and no ratio',
  (answer) => {
    const { cells, fault } = lineFor(measured(20, answer));
    expect(cells.slice(-3)).toEqual(['', '', 'answers differ']);
    expect(fault).toBeDefined();
  },
);

test('a side gets its arguments and reports its answer', async () => {
  const measure = fileURLToPath(new URL('../../bench/speed/measure.ts', import.meta.url));
  const outcome = await run(`import { measure } from ${JSON.stringify(measure)};
    await measure(() => process.argv.slice(2), (args: string[]) => args.map(Number));`);
  expect(outcome.answer).toEqual([3, 4]);
  expect(outcome.peakMb).toBeGreaterThan(10);
});

test('a peer that is not installed is missing, and one that throws has failed', async () => {
  const absent = await run(`import 'not-an-installed-peer';`);
  expect(lineFor(absent).cells.at(-1)).toBe('needs not-an-installed-peer');
  expect(lineFor(absent).fault).toBeUndefined();
  expect(lineFor(await run(`throw new Error('broken');`)).fault).toMatch(/broken/);
  vi.stubEnv('HAR_PYTHON', join(home, 'no-python'));
  expect(await runSide(peer, home, [])).toHaveProperty('missing');
});
