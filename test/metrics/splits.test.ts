import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allPairs, randomFolds, splitByPerson } from 'zeroshot-har';
import { leakyRandomSplit } from '../../src/metrics/splits.js';

test('no person is on both sides, and neither side is empty', () => {
  const subjects = fc.array(fc.constantFrom(...'abcdef')).map((rest) => ['a', 'b', ...rest]);
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  fc.assert(
    fc.property(subjects, share, fc.nat(), (people, testShare, seed) => {
      const { train, test } = splitByPerson(people, { testShare, seed });
      expect(train.length * test.length).toBeGreaterThan(0);
      expect(train.length + test.length).toBe(people.length);
      expect(test.filter((i) => train.some((j) => people[i] === people[j]))).toEqual([]);
    }),
    { seed: 1 },
  );
});

test('the people drawn depend on the seed, not on the order of the data', () => {
  const drawn = (people, seed) =>
    splitByPerson(people, { seed })
      .test.map((index) => people[index])
      .sort();
  const people = [...'abcdefghij'];
  expect(drawn(people, 1)).toHaveLength(3);
  expect(drawn([...people].reverse(), 1)).toEqual(drawn(people, 1));
  expect(drawn(people, 2)).not.toEqual(drawn(people, 1));
});

test('a split by person that cannot be made says why', () => {
  expect(() => splitByPerson(['ann', 'ann'])).toThrow('only "ann"');
  expect(() => splitByPerson(['008', '9'], { testSubjects: ['8'] })).toThrow(
    'names "8", but the people in the data are "008", "9"',
  );
  expect(() => splitByPerson(['a', 'b'], { testSubjects: ['a', 'b'] })).toThrow('nobody to train');
  expect(() => splitByPerson(['a', 'b'], { testSubjects: [] })).toThrow('names nobody');
});

test('the leaky split tests on 30% of the windows', () => {
  const { train, test } = leakyRandomSplit(1000);
  expect([train.length, test.length, new Set([...train, ...test]).size]).toEqual([700, 300, 1000]);
});

test('a name that is given twice is paired once', () => {
  expect(allPairs(['a', 'b', 'a'])).toEqual([['a', 'b']]);
});

test('random folds hold each activity out once per repeat, never alone', () => {
  for (let count = 4; count < 20; count++) {
    const names = Array.from({ length: count }, (_, index) => `a${index}`);
    for (const size of [undefined, 2, 3]) {
      const folds = randomFolds(names, { size, repeats: 2 });
      expect(folds.flat().sort()).toEqual([...names, ...names].sort());
      expect(folds.every(({ length }) => length >= 2 && length <= 4)).toBe(true);
    }
  }
});

test('random folds follow their seed', () => {
  const names = [...'abcdefgh'];
  expect(randomFolds(names, { seed: 1 })).toEqual(randomFolds(names, { seed: 1 }));
  expect(randomFolds(names, { seed: 1 })).not.toEqual(randomFolds(names, { seed: 2 }));
});
