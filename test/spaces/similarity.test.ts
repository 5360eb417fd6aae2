import { describe, expect, test } from 'vitest';
import { toRows } from '../../src/numeric/rows.js';
import { paperAttributes } from '../../src/papers/matsuki/tables.js';
import { matchingRate, nearestClasses } from '../../src/spaces/index.js';

// The attribute side of Matsuki et al.'s Tables 8, A7 and A8: each class's three nearest, by the
// classes' numbers in those tables.
const PAPER = {
  hasc: '2-3-6 3-6-5 4-2-6 3-5-6 6-4-3 5-4-3',
  pamap2:
    '3-2-8 3-9-8 2-1-8 7-5-12 4-7-6 5-7-4 4-5-12 9-2-1 8-2-3 2-9-3 12-4-7 11-4-7 16-15-14 15-13-16 14-13-16 13-15-14 18-13-16 17-16-11',
  opportunity: '7-5-3 8-6-4 7-5-1 8-6-2 7-3-1 8-4-2 5-3-1 6-4-2 11-10-8 11-9-8 10-9-8',
};

/** A space of points on a line; a class with several points is expanded. */
const onLine = (points) => ({
  id: 'line',
  activities: Object.keys(points),
  embed: (name) => ({ vectors: toRows([points[name]].flat().map((x) => [x])), terms: [] }),
});
const names = ({ nearest }) => nearest.map(({ activity }) => activity);

test.each(Object.entries(PAPER))(
  'the nearest %s classes are the paper’s, up to ties',
  (dataset, text) => {
    const space = paperAttributes(dataset);
    const found = nearestClasses(space);
    const printed = text
      .split(' ')
      .map((row) => row.split('-').map((n) => space.activities[n - 1]));
    expect(found).toHaveLength(printed.length);
    found.forEach(({ nearest }, c) => {
      expect(nearest).toHaveLength(3);
      nearest.forEach(({ activity, tiedWith }, place) => {
        expect([activity, ...tiedWith]).toContain(printed[c][place]);
      });
    });
  },
);

test('a tie goes to the earlier class and is reported', () => {
  const [openDoor] = nearestClasses(paperAttributes('opportunity'), { count: 1 });
  expect(openDoor.nearest).toEqual([
    {
      activity: 'Close Door',
      distance: expect.closeTo(Math.SQRT2, 4),
      votes: 1,
      tiedWith: ['Open Fridge', 'Open Dishwasher', 'Open Drawer'],
    },
  ]);
});

test('rounding does not break a tie', () => {
  const [middle] = nearestClasses(onLine({ middle: 0.2, above: 0.3, below: 0.1 }));
  expect(middle.nearest[0]).toMatchObject({ activity: 'above', tiedWith: ['below'] });
});

test('the metric can be chosen', () => {
  const rows = { a: [1, 0], long: [9, 0], turned: [1, 1] };
  const space = {
    activities: Object.keys(rows),
    embed: (name) => ({ vectors: toRows([rows[name]]) }),
  };
  expect(names(nearestClasses(space)[0])).toEqual(['turned', 'long']);
  expect(names(nearestClasses(space, { metric: 'cosine' })[0])).toEqual(['long', 'turned']);
  const bySlope = (p, q) => Math.abs(p[1] / p[0] - q[1] / q[0]);
  expect(names(nearestClasses(space, { metric: bySlope })[0])).toEqual(['long', 'turned']);
  expect(() => nearestClasses(space, { distance: 'cosine' })).toThrow('no option "distance"');
});

test('in an expanded space the first neighbor is the class that most samples lie nearest to', () => {
  const space = onLine({
    a: [0, 10, 11],
    far: [90, 91, 92],
    touching: [0, -5, -6],
    most: [13, 14, 15],
    next: [30, 31, 32],
  });
  const [a] = nearestClasses(space, { count: 9 });
  expect(a.histogram).toEqual([0, 0, 1, 2, 0]);
  expect(names(a)).toEqual(['most', 'touching', 'next', 'far']);
});

describe('the matching rate', () => {
  const line = onLine({ a: 0, b: 1, c: 3, d: 7, e: 15, f: 31 });
  const moved = onLine({ f: -2, a: 0, b: 1, c: 3, d: 7, e: 15 });

  test('counts classes with the same first neighbor', () => {
    expect(matchingRate(line, moved)).toEqual({
      rate: 5 / 6,
      total: 6,
      matched: [...'abcde'],
      tied: [],
    });
  });

  test('or with two of three neighbors in common', () => {
    const swapped = onLine({ a: 31, b: 1, c: 3, d: 7, e: 15, f: 0 });
    expect(matchingRate(line, swapped, { rule: 'two-of-three' }).matched).toEqual([...'abcdef']);
    const scattered = onLine({ a: 0, e: 1, f: 3, b: 7, c: 15, d: 31 });
    expect(matchingRate(line, scattered, { rule: 'two-of-three' }).matched).toEqual(['d']);
  });

  test('names the classes whose result hangs on a tie', () => {
    const even = onLine({ a: 0, b: 1, c: 2, d: 7, e: 15, f: 31 });
    expect(matchingRate(line, even).tied).toEqual(['b']);
    expect(matchingRate(line, even, { rule: 'two-of-three' }).tied).toEqual([]);
  });

  test('refuses what would be no comparison', () => {
    expect(() => matchingRate(line, moved, { activities: ['a'] })).toThrow('at least two');
    expect(() =>
      matchingRate(line, moved, { activities: [...'abcde'], rule: 'two-of-three' }),
    ).toThrow('at least 6 classes');
    expect(() => matchingRate(line, moved, { rule: 'best' })).toThrow('rule must be one of');
  });
});
