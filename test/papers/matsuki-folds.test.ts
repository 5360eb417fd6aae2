import { expect, test } from 'vitest';
import { paperFolds } from 'zeroshot-har';

test("the HASC folds are all 15 pairs, in the order of the paper's Table 4", () => {
  const folds = paperFolds('hasc');
  expect(new Set(folds.map(String)).size).toBe(15);
  expect([folds[0], folds[6], folds[14]]).toEqual([
    ['stay', 'walk'],
    ['stay', 'stair up'],
    ['stair up', 'stair down'],
  ]);
});

test("the PAMAP2 and OPPORTUNITY folds have the sizes of the paper's Table 5", () => {
  expect(paperFolds('pamap2').map((fold) => fold.length)).toEqual([4, 4, 4, 3, 3]);
  expect(new Set(paperFolds('pamap2').flat()).size).toBe(18);
  expect(paperFolds('opportunity').map((fold) => fold.length)).toEqual([3, 3, 3, 3, 3]);
  expect(new Set(paperFolds('opportunity').flat()).size).toBe(11);
});
