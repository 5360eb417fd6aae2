import { expect, test } from 'vitest';
import { covariance } from '../../src/numeric/linear/covariance.js';
import { cholesky, mahalanobis } from '../../src/numeric/linear/cholesky.js';
import { symmetricEigen } from '../../src/numeric/linear/eigen.js';
import { applyPca, fitPca } from '../../src/numeric/linear/pca.js';
import { dotProducts, squaredDistances } from '../../src/numeric/linear/product.js';
import { sliceRows, stackRows, toRows } from '../../src/numeric/rows.js';
import { onPlainBackend } from '../support/backends.js';
import { largestDifference, randomRows } from '../support/rows.js';

const square = (...values) => ({ rows: 2, columns: 2, data: Float32Array.from(values) });

test('eigenvalues come largest first, each with its vector as a row', () => {
  const { values, vectors } = symmetricEigen(square(5, 2, 2, 2));
  expect(largestDifference(values, [6, 1])).toBeLessThan(1e-12);
  const expected = [2, 1, -1, 2].map((x) => x / Math.sqrt(5));
  expect(largestDifference(vectors.data, expected)).toBeLessThan(1e-6);
});

test('a Cholesky factor solves and gives the determinant, reading only the lower triangle', () => {
  const factor = cholesky(square(3, 99, 2, 2), 1);
  expect(factor.logDeterminant).toBeCloseTo(Math.log(8), 12);
  expect(largestDifference(factor.solve(square(8, 8, 4, 2)).data, [1, 2, 1, 0])).toBeLessThan(1e-6);
});

test('a matrix that is not positive definite is refused', () => {
  expect(() => cholesky(square(1, 2, 2, 1))).toThrow(/not positive definite/);
});

test('the inverse factor of a covariance whitens its rows', () => {
  const rows = dotProducts(randomRows(600, 4), randomRows(4, 4, 1));
  const white = covariance(dotProducts(rows, cholesky(covariance(rows)).inverseFactor()));
  const identity = Array.from({ length: 16 }, (_, i) => (i % 5 === 0 ? 1 : 0));
  expect(largestDifference(white.data, identity)).toBeLessThan(1e-3);
});

test.each([1, 3, 8, 9, 30])(
  'both backends factor and invert a matrix of size %i alike',
  async (size) => {
    const matrix = covariance(randomRows(50, size));
    const invert = () => cholesky(matrix, 0.1).inverseFactor().data;
    expect(largestDifference(invert(), await onPlainBackend(invert))).toBeLessThan(1e-6);
    await expect(onPlainBackend(() => cholesky(matrix, -9))).rejects.toThrow(/not positive/);
  },
);

test.each([1, 6, 8, 21])(
  'Mahalanobis distances in %i dimensions are those of whitened rows',
  async (size) => {
    const points = randomRows(259, size);
    const gaussians = [1, 2].map((seed) => ({
      mean: randomRows(1, size, seed).data,
      inverseFactor: cholesky(covariance(randomRows(50, size, seed)), 1).inverseFactor(),
    }));
    const expected = gaussians.flatMap(({ mean, inverseFactor }) => [
      ...squaredDistances(
        dotProducts(points, inverseFactor),
        dotProducts(toRows([mean]), inverseFactor),
      ).data,
    ]);
    const measure = () => mahalanobis(points, gaussians).data;
    expect(largestDifference(measure(), expected)).toBeLessThan(1e-4);
    expect(largestDifference(await onPlainBackend(measure), expected)).toBeLessThan(1e-4);
    expect(mahalanobis(sliceRows(points, 77, 78), gaussians).data[1]).toBe(measure()[259 + 77]);
  },
);

test('the first principal component follows the line that the rows lie on', () => {
  const rows = toRows([-1, 0, 1].map((t) => [1000 + 3 * t, 4 * t]));
  const pca = fitPca(rows, 1);
  expect(largestDifference(pca.components.data, [0.6, 0.8])).toBeLessThan(1e-6);
  expect(pca.variances[0]).toBeCloseTo(50 / 3, 4);
  expect(largestDifference(applyPca(pca, rows).data, [-5, 0, 5])).toBeLessThan(1e-5);
});

test('few wide rows give the same components as many copies of them', () => {
  const rows = randomRows(5, 12);
  const [few, many] = [fitPca(rows, 4), fitPca(stackRows([rows, rows, rows]), 4)];
  expect(largestDifference(few.components.data, many.components.data)).toBeLessThan(1e-4);
  expect(largestDifference(few.variances, many.variances)).toBeLessThan(1e-4);
});

test('more components than rows keep every distance', () => {
  const rows = randomRows(3, 12);
  const reduced = applyPca(fitPca(rows, 6), rows);
  expect(reduced.columns).toBe(6);
  const [before, after] = [rows, reduced].map((x) => squaredDistances(x, x).data);
  expect(largestDifference(before, after)).toBeLessThan(1e-4);
});
