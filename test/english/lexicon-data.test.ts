import { expect, test } from 'vitest';
import { ACTIVITY_ATTRIBUTES, loadActivitySpace } from 'zeroshot-har/english';
import { leaveEntriesOut, scoreTrials } from '../../bench/accuracy/lexicon.js';
import { ACTIVITY_TABLE } from '../../src/english/lexicon/activities.js';
import { parseEntries } from '../../src/english/lexicon/entries.js';
import { MODIFIERS } from '../../src/english/lexicon/modifiers.js';

const entries = parseEntries(ACTIVITY_TABLE);
const space = await loadActivitySpace({ text: false });

test('each of over 550 rows has 25 ratings from 0 to 10 in halves, then its names', () => {
  const rows = ACTIVITY_TABLE.split('\n').filter((line) => line && !line.startsWith('#'));
  const group = (count) => `( +(10|\\d(\\.5)?)){${count}} \\|`;
  const shape = new RegExp(`^${[8, 4, 9, 4].map(group).join('')} [a-z ]+(, [a-z ]+)*$`);
  expect(rows.filter((row) => !shape.test(row))).toEqual([]);
  expect(Object.keys(ACTIVITY_ATTRIBUTES)).toHaveLength(25);
  expect(entries).toHaveLength(rows.length);
  expect(rows.length).toBeGreaterThan(550);
});

test('every name leads to its own entry, with no word vectors', () => {
  const strays = entries.flatMap(({ names }) =>
    names.filter((name) => space.explain(name).entries.join() !== names[0]),
  );
  expect(strays).toEqual([]);
});

test('no spelling belongs to two modifiers', () => {
  const spellings = MODIFIERS.flatMap(({ names }) => names.split(', '));
  expect(spellings.filter((name, i) => spellings.indexOf(name) !== i)).toEqual([]);
});

test('no entry is physically impossible', () => {
  const impossible = entries.filter(
    ({ attributes: a }) =>
      a.bounce > a.intensity + 1.5 ||
      (a.stepping > 0 && a.legMotion < 1) ||
      (a.stepping >= 5 && a.cadence < 2.5) ||
      (a.cadence > 0 && a.periodicity === 0) ||
      (a.handToFace >= 6 && a.handHeight < 6) ||
      (a.forwardLean >= 9 && a.recline < 8),
  );
  expect(impossible.map(({ names }) => names[0])).toEqual([]);
});

test.each([
  ['intensity', 'lying, sitting, typing, ironing, vacuuming, walking, jogging, running, sprinting'],
  ['cadence', 'standing, rowing, walk slowly, walk, walk briskly, walk fast, walk very fast, jog'],
  ['impact', 'cycling, elliptical, upstairs, walking, downstairs, jogging, jumping'],
  ['verticalTravel', 'downstairs, walking downhill, walking, stairs, walking uphill, upstairs'],
  ['thighRaise', 'standing, walking, upstairs, cycling, sitting, lying'],
  ['armTempo', 'drinking, eating, walking, jogging, clapping, brushing teeth'],
  ['pace', 'walking 3 km/h, walking 2.5 mph, walking at 1,5 m/s, running 12 km/h'],
])('%s rises along %s', (attribute, names) => {
  const ratings = names.split(', ').map((name) => space.explain(name).attributes[attribute]);
  for (let i = 1; i < ratings.length; i++) expect(ratings[i]).toBeGreaterThan(ratings[i - 1]);
});

test('entries that are left out are rated to about one point, better than by their nearest name', async () => {
  const trials = await leaveEntriesOut();
  const { error, explained } = scoreTrials(trials, 'shipped');
  expect(error).toBeLessThan(1.06);
  expect(explained).toBeGreaterThan(0.46);
  expect(error).toBeLessThan(scoreTrials(trials, 'nearest').error - 0.05);
  // An entry that leaked into its own prediction would be reproduced almost exactly.
  expect(error).toBeGreaterThan(0.7);
}, 60_000);
