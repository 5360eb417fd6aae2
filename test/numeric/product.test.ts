import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import {
  dotProducts,
  dotProductsWith,
  expInPlace,
  preciseDotProductsWith,
  squaredDistances,
  squaredDistancesTo,
} from '../../src/numeric/linear/product.js';
import { createRows, rowAt, sliceRows, toRows, transpose } from '../../src/numeric/rows.js';
import { scratch } from '../../src/numeric/kernels/scratch.js';
import { createWorkspace, numericBackend } from '../../src/numeric/workspace.js';
import { onPlainBackend } from '../support/backends.js';
import { largestDifference, randomRows } from '../support/rows.js';

const size = fc.integer({ min: 0, max: 41 });
const times = (x, y) => x * y;
const gap = (x, y) => (x - y) ** 2;

describe.each([
  ['dotProducts', dotProducts, times],
  ['squaredDistances', squaredDistances, gap],
  ['dotProductsWith', (a, b) => dotProductsWith(b)(a), times],
  ['preciseDotProductsWith', (a, b) => preciseDotProductsWith(b)(a), times],
  ['squaredDistancesTo', (a, b) => squaredDistancesTo(b)(a), gap],
])('%s', (_, operation, term) => {
  test('SIMD agrees with its plain twin on any shape', () =>
    fc.assert(
      fc.asyncProperty(size, size, size, fc.nat(), async (m, n, depth, seed) => {
        const [a, b] = [randomRows(m, depth, seed), randomRows(n, depth, seed + 1)];
        const plain = await onPlainBackend(() => operation(a, b));
        expect(largestDifference(operation(a, b).data, plain.data)).toBeLessThan(1e-4);
      }),
    ));

  test.each([
    [30_001, 3, 5],
    [19, 4099, 3],
    [301, 299, 250],
    [9, 11, 17_000],
  ])('%i rows against %i, %i wide, are right across blocks', (m, n, depth) => {
    const [a, b] = [randomRows(m, depth, 1), randomRows(n, depth, 2)];
    const expected = new Float64Array(m * n);
    for (let i = 0; i < m * n; i++) {
      const [x, y] = [Math.floor(i / n) * depth, (i % n) * depth];
      for (let k = 0; k < depth; k++) expected[i] += term(a.data[x + k], b.data[y + k]);
    }
    expect(largestDifference(operation(a, b).data, expected)).toBeLessThan(1e-5 * depth);
  });

  test('a row gives the same bits alone as in a batch', () => {
    fc.assert(
      fc.property(size, size, size, (m, n, depth) => {
        const [a, b] = [randomRows(m, depth, 1), randomRows(n, depth, 2)];
        const batch = operation(a, b);
        for (let i = 0; i < m; i++) {
          expect(operation(sliceRows(a, i, i + 1), b).data).toEqual(rowAt(batch, i));
        }
      }),
      { numRuns: 30 },
    );
  });

  test('rows of unequal width are refused', () => {
    expect(() => operation(createRows(1, 2), createRows(1, 3))).toThrow(/3 values, but found 2/);
  });
});

test('close rows far from the origin keep their distance', () => {
  const rows = toRows([0, 0.5].map((x) => [1e6 + x, 1e6]));
  expect([...squaredDistances(rows, rows).data]).toEqual([0, 0.25, 0.25, 0]);
});

test('precise products keep small terms beside a large total that later cancels', () => {
  const ones = toRows([Array(8000).fill(1)]);
  const terms = toRows([Array.from(ones.data, (_, k) => (k < 4000 ? 1000.125 : -1000))]);
  expect(preciseDotProductsWith(terms)(ones).data[0]).toBe(500);
  expect(dotProducts(ones, terms).data[0]).not.toBe(500);
});

test('a packed operand stays right after others push it out, and memory does not grow', () => {
  const [a, b] = [randomRows(3, 100), randomRows(20, 100, 1)];
  const withB = dotProductsWith(b);
  const before = withB(a);
  const { shelf, floats } = scratch();
  dotProductsWith(createRows(50_000, 100))(a);
  expect(scratch().shelf).not.toBe(shelf);
  expect(scratch().floats).toBe(floats);
  expect(withB(a)).toEqual(before);
});

test('a transposed matrix of any shape has each value in its place, on both backends', () => {
  const side = fc.oneof(size, fc.integer({ min: 250, max: 600 }));
  return fc.assert(
    fc.asyncProperty(side, side, async (rows, columns) => {
      const data = new Float32Array(rows * columns).map((_, i) => i);
      const expected = data.map((_, i) => (i % rows) * columns + Math.floor(i / rows));
      const turn = () => transpose({ rows, columns, data }).data;
      expect(largestDifference(turn(), expected)).toBe(0);
      expect(largestDifference(await onPlainBackend(turn), expected)).toBe(0);
    }),
    {
      examples: [
        [70_001, 1],
        [3, 70_001],
      ],
    },
  );
});

describe('expInPlace', () => {
  test('is within two units of single precision from -87 to 88', () => {
    const powers = Float32Array.from({ length: 100_001 }, (_, i) => -87 + i * 0.00175);
    const values = powers.map((x) => -x / 2);
    expInPlace(values, -2);
    const errors = Array.from(values, (value, i) => Math.abs(value / Math.exp(powers[i]) - 1));
    expect(errors.reduce((a, b) => Math.max(a, b))).toBeLessThan(2 * 2 ** -23);
  });

  test('treats the extremes as its plain twin does', async () => {
    const [simd, plain] = [0, 1].map(() => Float32Array.of(0, -200, -Infinity, 200, NaN));
    expInPlace(simd);
    await onPlainBackend(() => expInPlace(plain));
    expect([...simd]).toEqual([1, 0, 0, Infinity, NaN]);
    expect(plain).toEqual(simd);
  });
});

describe('the backend', () => {
  afterEach(() => vi.unstubAllGlobals());

  function forbidden() {
    throw new Error('Refused to compile: the content security policy forbids it.');
  }

  test('is SIMD in Node', () => expect(numericBackend()).toBe('simd'));

  test.each([
    ['absent', undefined],
    ['forbidden', { Module: forbidden }],
  ])('is plain where WebAssembly is %s', async (_, replacement) => {
    vi.resetModules();
    const product = await import('../../src/numeric/linear/product.js');
    const workspace = await import('../../src/numeric/workspace.js');
    vi.stubGlobal('WebAssembly', replacement);
    expect(product.dotProducts(toRows([[1, 2]]), toRows([[3, 4]])).data[0]).toBe(11);
    expect(workspace.numericBackend()).toBe('plain');
  });

  test('a lack of any memory is a limit, and says so', async () => {
    const create = () => createWorkspace(2 ** 50);
    await onPlainBackend(() => expect(create).toThrow(/not enough memory/));
  });
});
