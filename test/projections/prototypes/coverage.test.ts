import { expect, test } from 'vitest';
import { toRows } from '../../../src/numeric/rows.js';
import { coverageGains, coverageOf } from '../../../src/projections/prototypes/coverage.js';

const [SIT, STAND, WALK] = [
  [0, 1],
  [0, 0],
  [1, 0],
];
const regression = {
  meanings: toRows([SIT, STAND, WALK]),
  emphases: toRows([[1, 1]]),
  coefficients: toRows([[0], [0], [0]]),
  sites: [0, 0, 0],
};
const population = { regression, transfer: { ridge: 1, sameMeaning: 0.15 } };
const named = (own: number[], ...kinds: number[][]) => ({
  name: String(own),
  meaning: {
    vectors: toRows([own]),
    terms: [],
    attributeColumns: 2,
    kinds: kinds.length > 0 ? toRows(kinds) : undefined,
  },
});
const rest = named([0, 0.6], SIT, STAND);
const covered = (...candidates) => coverageOf(candidates, population).map((it) => it.activities);

test('a name covers what means nearly the same, and its kinds', () => {
  expect(covered(named([0.9, 0]), rest)).toEqual([[2], [0, 1]]);
  expect(covered(named([0.7, 0]))).toEqual([[]]);
});

test('a nearer name takes a kind away, even one that does not cover it or that was shown', () => {
  expect(covered(rest, named(STAND))).toEqual([[0], [1]]);
  expect(covered(rest, named([0.3, 0]))).toEqual([[0], []]);
  expect(covered(rest, { ...named(STAND), shown: toRows([[1]]) })).toEqual([[0]]);
});

test('a model whose activities are no background has no coverage', () => {
  expect(coverageOf([rest], { regression })).toEqual([]);
});

test('covered activities count for their name, and leave "something else" for all candidates', () => {
  const shares = [0.5, 0.3, 0.2];
  const coverage = [
    { candidate: 0, activities: [0, 1] },
    { candidate: 2, activities: [] },
  ];
  const gains = coverageGains(
    3,
    coverage,
    () => 0.1,
    (a) => shares[a],
    1 / 3,
  );
  // The mixture is 0.3 in place of 0.1. The names hold 1.0 together, 0.4 evenly, and 0.2 is left.
  const shared = 1 / 0.4 / 0.2;
  expect([...gains].map(Math.exp)).toEqual(
    [3 * shared, shared, shared].map((it) => expect.closeTo(it)),
  );
});

test('a general name gains nothing by its size on a window that is unlike all its kinds', () => {
  const coverage = [{ candidate: 0, activities: [0, 1, 2] }];
  const gainAt = (share) =>
    Math.exp(
      coverageGains(
        1,
        coverage,
        () => share,
        () => share,
        0.01,
      )[0],
    ) *
    (1 - 3 * share);
  expect(gainAt(0.01)).toBeCloseTo(4);
  expect(gainAt(0.002)).toBeCloseTo(1);
});
