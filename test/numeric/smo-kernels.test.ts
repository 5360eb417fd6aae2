import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { createRandom } from '../../src/numeric/random.js';
import { SMO_KERNELS } from '../../src/numeric/kernels/smo.js';
import { createWorkspace } from '../../src/numeric/workspace.js';
import { onPlainBackend } from '../support/backends.js';
import { largestDifference, randomRows } from '../support/rows.js';

// Eight arrays, each with room for the longest search and the value that `step` writes after it.
const [A, B, C, D, LIST, WEIGHTS, TOTALS, END] = [0, 1, 2, 3, 4, 5, 6, 8].map((i) => i * 2056);

let sides;
beforeAll(async () => {
  const open = () => {
    const space = createWorkspace(END);
    return { ...space, ...space.bind(SMO_KERNELS) };
  };
  sides = [open(), await onPlainBackend(open)];
  expect(sides.map(({ backend }) => backend)).toEqual(['simd', 'plain']);
});

/** Runs `check` on many lengths, with the same random values in both workspaces. */
function onRandomValues(check) {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 512 }), fc.nat(), (quarter, seed) => {
      const { data } = randomRows(1, LIST, seed);
      for (const { floats } of sides) floats.fill(0).set(data);
      check(4 * quarter, createRandom(seed));
    }),
    { numRuns: 50 },
  );
}

test('the SIMD step updates and searches as its plain twin does', () => {
  onRandomValues((count, random) => {
    const amount = random.normal();
    const [found, best] = sides.map(({ step }) => step(A, B, count, C, D, amount));
    const [simd, plain] = sides.map(({ floats }) => floats);
    expect(largestDifference(simd, plain)).toBeLessThan(1e-5);
    expect(found).toBeLessThan(count);
    expect(plain[best] - plain[found]).toBeLessThan(3e-4 * Math.abs(plain[best]) + 1e-5);
  });
});

test('the SIMD search finds as good a partner as its plain twin', () => {
  onRandomValues((count) => {
    for (const { floats } of sides) floats.fill(12, B, C);
    const [found, best] = sides.map(({ partner }) => partner(A, B, count, C, 5, 9));
    const { floats } = sides[1];
    const gain = (k) => Math.max(0, 5 - floats[A + k]) ** 2 / (21 - 2 * floats[C + k]);
    expect(found).toBeLessThan(count);
    expect(gain(found) / gain(best)).toBeGreaterThan(1 - 3e-4);
  });
});

test('the SIMD survey puts forward the same examples as its plain twin', () => {
  onRandomValues((length, random) => {
    const count = 4 * Math.ceil(length / 16);
    const groups = 2 + 2 * random.integer(count / 2);
    const values = Array.from({ length: 4 * count }, random.normal);
    const [simd, plain] = sides.map(({ doubles, integers, survey }) => {
      doubles.set(values);
      survey(0, count, 3 * count, groups, 0.3, 0.5, LIST);
      return integers.slice(LIST, LIST + 2 * groups + 4);
    });
    expect(simd).toEqual(plain);
  });
});

test('the SIMD gather copies what its plain twin does', () => {
  onRandomValues((count, random) => {
    const indices = Array.from({ length: count }, () => random.integer(2048));
    for (const { integers, gather } of sides) {
      integers.set(indices, LIST);
      gather(B, LIST, count, D);
    }
    expect(largestDifference(sides[0].integers, sides[1].integers)).toBe(0);
  });
});

test.each([
  ['subtractRows', 1e-13],
  ['subtractRowsCoarsely', 1e-5],
])('%s agrees with its plain twin within %f', (name, tolerance) => {
  onRandomValues((count, random) => {
    const weights = [0, 1, 2, 3].map(random.normal);
    const [simd, plain] = sides.map((side) => {
      side.integers.set([C, A, D, B], LIST);
      side.doubles.set(weights, WEIGHTS / 2);
      side.doubles.fill(1, TOTALS / 2);
      side[name](TOTALS / 2, count, LIST, WEIGHTS / 2);
      return side.doubles.subarray(TOTALS / 2);
    });
    expect(plain[count - 1]).not.toBe(1);
    expect(largestDifference(simd, plain)).toBeLessThan(tolerance);
  });
});
