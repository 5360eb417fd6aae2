import { expect, test } from 'vitest';
import { createRecording, evaluate, renderReport } from 'zeroshot-har';
import { levelOptions, people, supervised } from './small-world.js';

const NAMES = ['sit', 'stand', 'walk', 'jog', 'row'];
const activities = Object.fromEntries(NAMES.map((name) => [name, name]));

/** A recording whose samples spell who did what in which take, and when. */
function take(subject, label, number, seconds) {
  const code = [subject === 'ann' ? 0 : 1, NAMES.indexOf(label), number];
  const channels = ['person', 'activity', 'take', 'second'].map((name) => ({ name, unit: 'mm' }));
  const samples = Array.from({ length: seconds * 10 }, (_, i) => [...code, i / 10]);
  return createRecording({ channels, rateHz: 10, samples, label, subject });
}

/** Knows every activity, but refuses all jogging and calls undeclared rowing its first candidate. */
function oracle(log, names = [], shown = []) {
  return {
    activities: names,
    rateHz: 10,
    window: { seconds: 5, stepSeconds: 5 },
    prepare: async () => {},
    withStep: () => oracle(log, names, shown),
    withActivities: (list) => oracle(log, list),
    withExamples: (name, recording) => oracle(log, [...names, name], [...shown, recording]),
    classify({ times, values }) {
      const rows = [...times.keys()].filter((row) => !(times[row] - times[row - 1] < 1));
      const windows = rows.map((row) => [...values.subarray(4 * row, 4 * row + 4)]);
      log.push({ names, shown, windows });
      return windows.map(([, activity], index) => {
        const truth = NAMES[activity];
        const best = names.includes(truth) ? truth : names[0];
        const isRefused = truth === 'jog' || (best !== truth && truth !== 'row');
        const scores = Object.fromEntries(names.map((name) => [name, Number(name === best)]));
        return { start: times[rows[index]], label: isRefused ? null : best, confidence: 1, scores };
      });
    },
  };
}

const everyTake = (numbers, seconds) =>
  ['ann', 'bo'].flatMap((person) =>
    NAMES.flatMap((name) => numbers.map((number) => take(person, name, number, seconds))),
  );

async function run(recordings, declared, fields = {}) {
  const log = [];
  const protocol = { task: 'open-world', declared, activities, ...fields };
  return { log, result: await evaluate(recordings, protocol, { recognizer: oracle(log) }) };
}

test('one person teaches 15 s of three activities, and is asked about other takes', async () => {
  const { log, result } = await run(everyTake([1, 2], 60), 'taught');
  expect(log).toHaveLength(40);
  expect(result.testSubjects).toEqual(['ann', 'bo']);
  for (const { names, shown, windows } of log) {
    expect(shown.map(({ times }) => times.length)).toEqual([150, 150, 150]);
    const persons = [...shown.map(({ values }) => values[0]), ...windows.map(([who]) => who)];
    expect(new Set(persons).size).toBe(1);
    const counts = NAMES.map((_, index) => windows.filter(([, it]) => it === index).length);
    expect(counts).toEqual(NAMES.map((name) => (names.includes(name) ? 10 : 6)));
    for (const { values } of shown) {
      expect(windows.filter(([, it, number]) => it === values[1] && number === values[2])).toEqual(
        [],
      );
    }
  }
});

test('with one take, the queries are the rest of it', async () => {
  const { log } = await run(everyTake([1], 30), 'taught', { episodes: 5 });
  expect(log).toHaveLength(5);
  for (const { shown, windows } of log) {
    for (const { values } of shown) {
      const starts = windows.filter(([, it]) => it === values[1]).map((it) => it[3] - values[3]);
      expect(starts).toHaveLength(3);
      expect(starts.filter((start) => start > -5 && start < 15)).toEqual([]);
    }
  }
});

test('named activities are scored on up to 40 windows of each, walking first', async () => {
  const { log, result } = await run(everyTake([1], 150), 'named');
  const draws = log.filter(({ windows }) => windows[0][0] === 0);
  expect(draws).toHaveLength(20);
  expect(log.flatMap(({ windows }) => windows)).toHaveLength(20 * 5 * 40);
  expect(log.every(({ windows }) => NAMES[windows[0][1]] === 'walk')).toBe(true);
  const right = 1 - draws.filter(({ names }) => names.includes('jog')).length / 60;
  const refused = 1 - draws.filter(({ names }) => !names.includes('row')).length / 40;
  expect(result).toMatchObject({
    right: expect.closeTo(right, 10),
    refused: expect.closeTo(refused, 10),
    closed: 1,
    openScore: expect.closeTo((2 * right * refused) / (right + refused), 10),
    // Confidence is always 1, and two windows in five are of no declared activity.
    calibrationError: expect.closeTo(0.4, 10),
  });
  expect(result.activities[3]).toEqual({ label: 'jog', right: 0, closed: 1, refused: 1 });
  expect(renderReport({ result })).toContain(result.openScore.toFixed(3));
});

test('every third activity is left out of training in turn', async () => {
  const options = levelOptions();
  const protocol = { ...supervised, task: 'open-world', declared: 'trained' };
  // Cy's jogging is too far from its level to be accepted, and her sitting passes for standing.
  const result = await evaluate(
    people({ sit: 9, stand: 11, walk: 21, jog: 34 }),
    protocol,
    options,
  );
  expect(
    options.projection.fitted.map(({ examples }) => [...new Set(examples.labels)].join()),
  ).toEqual(['stand,walk', 'sit,walk,jog', 'sit,stand,jog']);
  expect(options.projection.fitted.flatMap(({ examples }) => examples.subjects)).not.toContain(
    'cy',
  );
  expect(result).toMatchObject({ right: 4 / 8, closed: 7 / 8, refused: 3 / 4 });
});

test('data with nothing to teach, or nothing else, is refused', async () => {
  await expect(run(everyTake([1], 10), 'taught')).rejects.toThrow('Nobody has 3 activities');
  const three = { activities: { sit: 'sit', jog: 'jog', row: 'row' } };
  await expect(run(everyTake([1], 10), 'named', three)).rejects.toThrow('4 to teach or name');
});
