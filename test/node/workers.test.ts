import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { useBuiltPackage } from '../support/built-package.js';

const { folder } = useBuiltPackage();

// Its fit does not end until two threads are fitting, so a test cannot pass on one by luck.
const PARTS = `
import { isMainThread } from 'node:worker_threads';
import { HarError, prototypes } from 'zeroshot-har';
export default ({ started, trouble }) => {
  const inner = prototypes();
  const fit = async (examples, seen, context) => {
    Atomics.store(started, Number(isMainThread), 1);
    while (started[0] + started[1] < 2) await context.checkpoint('waiting', 0);
    if (trouble === 'refuse' && !isMainThread) throw new HarError('limit', 'Too much.', { option: 'k', advice: 'Lower the k option.' });
    if (trouble === 'crash' && !isMainThread) process.exit(3);
    while (trouble === 'hang' && !isMainThread);
    context.warn('seed ' + context.seed);
    return inner.fit(examples, seen, context);
  };
  return { projection: { ...inner, fit } };
};`;

const SETTING = `
const names = ['sitting', 'walking', 'jogging', 'jumping', 'rowing'];
const plan = names.map((activity) => ({ activity, seconds: 16 }));
const recordings = ['a', 'b', 'c', 'd'].map((subject) => har.simulateRecording(plan, { subject }));
const common = {
  activities: Object.fromEntries(names.map((name) => [name, name])),
  window: { seconds: 2, stepSeconds: 2 },
  testSubjects: ['d'],
};
const zeroShot = { task: 'zero-shot', ...common, folds: har.allPairs(names.slice(0, 4)) };
const fewShot = { task: 'few-shot', ...common, shots: 2, reservedWindows: 2 };
const space = await english.loadActivitySpace({ text: false });
const on = (threads, work, trouble) => {
  const started = new Int32Array(new SharedArrayBuffer(8)).fill(threads === 1 ? 1 : 0);
  return node.withWorkers({ threads, module: 'parts.mjs', argument: { started, trouble } }, work);
};`;

beforeAll(() => writeFileSync(join(folder, 'parts.mjs'), PARTS));

/** Runs `body` against the built package, and gives what it returns or throws. */
function run(body, format = 'mjs') {
  const load = format === 'mjs' ? 'await import' : 'require';
  const script = `(async () => {
    const har = ${load}('zeroshot-har');
    const node = ${load}('zeroshot-har/node');
    const english = ${load}('zeroshot-har/english');
    ${SETTING}
    ${body}
  })()
    .catch(({ code, message, option, problem }) => ({ code, message, option, problem }))
    .then((result) => console.log(JSON.stringify(result)));`;
  writeFileSync(join(folder, `run.${format}`), script);
  const options = { cwd: folder, encoding: 'utf8', timeout: 60_000 };
  return JSON.parse(execFileSync(process.execPath, [`run.${format}`], options));
}

test.each([
  ['zeroShot', 'mjs'],
  ['zeroShot', 'cjs'],
  ['fewShot', 'mjs'],
])('%s gives the results and warnings of one thread on three (%s)', (protocol, format) => {
  const [one, three] = run(
    `const work = async (options) => {
      const warnings = [];
      const onWarning = (message) => warnings.push(message);
      const all = { ...options, space, seed: 5, onWarning };
      return { result: await har.evaluate(recordings, ${protocol}, all), warnings };
    };
    return [await on(1, work), await on(3, work)];`,
    format,
  );
  expect(one.warnings.slice(0, 3)).toEqual(['seed 5', 'seed 6', 'seed 7']);
  expect(three).toEqual(one);
});

test('support sets are scored alike on two threads', () => {
  const [one, two] = run(
    `const work = (options) => har.evaluateSupportSets(recordings, fewShot, options);
    return [await on(1, work), await on(2, work)];`,
  );
  expect(one).toHaveLength(5);
  expect(two).toEqual(one);
});

test('the search over states and windows gives the same detector, with no module', () => {
  const [one, two] = run(`
    const changes = Array.from({ length: 12 }, (_, i) => ({
      activity: i % 2 ? 'sitting' : 'standing',
      seconds: 12,
    }));
    const data = ['a', 'b', 'c', 'd'].map((subject) => har.simulateRecording(changes, { subject }));
    const search = { hmm: { states: [1, 2, 3, 4] }, windowSeconds: [2, 3, 4] };
    const work = async (options) => [...(await har.trainDetector(data, { ...options, ...search })).save()];
    return [await node.withWorkers({ threads: 1 }, work), await node.withWorkers({ threads: 2 }, work)];`);
  expect(one.length).toBeGreaterThan(100);
  expect(two).toEqual(one);
});

test('progress counts the folds of every thread, up to the end', () => {
  const fractions = run(`
    const fractions = [];
    const onProgress = ({ stage, fraction }) => stage === 'folds' && fractions.push(fraction);
    await on(2, (options) => har.evaluate(recordings, zeroShot, { ...options, space, onProgress }));
    return fractions;`);
  expect(fractions).toEqual([...fractions].sort((a, b) => a - b));
  expect([fractions[0], fractions.at(-1)]).toEqual([0, 1]);
});

test('an abort stops a thread that never yields', () => {
  const result = run(`
    const controller = new AbortController();
    const onProgress = ({ stage, fraction }) =>
      stage === 'folds' && fraction > 0.5 && controller.abort(new Error('enough'));
    const rest = { space, onProgress, signal: controller.signal };
    return on(2, (options) => har.evaluate(recordings, zeroShot, { ...options, ...rest }), 'hang');`);
  expect(result).toEqual({ message: 'enough' });
});

const troubled = (trouble) =>
  run(
    `return on(2, (options) => har.evaluate(recordings, zeroShot, { ...options, space }), '${trouble}');`,
  );

test('an error in a thread reaches the caller with its code, option and advice', () => {
  expect(troubled('refuse')).toEqual({
    code: 'limit',
    option: 'k',
    problem: 'Too much.',
    message: 'Too much. Lower the k option.',
  });
});

test('a misspelt option is refused', () => {
  expect(run('return node.withWorkers({ thread: 2 }, () => 0);').message).toContain('"thread"');
});

test('a thread that dies is an error, not a hang', () => {
  expect(troubled('crash').message).toMatch(/exit/);
});

test('a part that the threads would not get is refused, not swapped for the default', () => {
  const { message } = run(`return node.withWorkers({ threads: 2 }, (options) =>
    har.evaluate(recordings, zeroShot, { ...options, space, projection: har.svr() }));`);
  expect(message).toContain('"projection" cannot be sent to a worker thread');
});
