import { expect, test } from 'vitest';

import { loadActivitySpace } from 'zeroshot-har/english';
import { KINDS } from '../../src/english/lexicon/kinds.js';
import { rowAt } from '../../src/numeric/rows.js';

const space = await loadActivitySpace({ text: false });

function covers(name: string, kind: string, within = space): boolean {
  const { kinds } = within.embed(name);
  const wanted = space.embed(kind).vectors.data;
  return Array.from({ length: kinds?.rows ?? 0 }, (_, r) => rowAt(kinds, r)).some(
    (row) => Math.hypot(...row.map((value, c) => value - wanted[c])) < 0.1,
  );
}

test('every general name and kind is the main name of an entry', () => {
  const names = Object.entries(KINDS).flatMap(([name, kinds]) => [name, ...kinds.split(', ')]);
  expect(names.filter((name) => !space.activities.includes(name))).toEqual([]);
});

test.each([
  ['resting', 'lying on side', true],
  ['At_Rest', 'standing', true],
  ['resting at the pool', 'sitting', true],
  ['resting', 'typing', false],
  ['jog', 'running', true],
  ['walking', 'walking slowly', true],
  ['walking moderately', 'walking slowly', false],
  ['walking fast', 'strolling', false],
  ['walking at 5 km/h', 'strolling', false],
  ['walking and texting', 'walking', false],
  ['sitting or cycling', 'mountain biking', true],
  ['swimming', 'backstroke', true],
  ['swimming freestyle', 'backstroke', false],
])('%s covers %s: %s', (name, kind, expected) => {
  expect(covers(name, kind)).toBe(expected);
});

test('a name that is like another covers its kinds, and one with ratings of its own does not', () => {
  expect(covers('off', 'lying', space.withMeaning('off', { like: 'resting' }))).toBe(true);
  expect(covers('resting', 'lying', space.withMeaning('resting', { recline: 1 }))).toBe(false);
});
