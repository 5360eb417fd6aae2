import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createContext } from '../../src/base/context.js';
import { rowAt } from '../../src/numeric/rows.js';
import { bindKernel } from '../../src/projections/support-vector/kernel.js';
import { svrSettings } from '../../src/projections/support-vector/svr.js';
import { solveSvr } from '../../src/numeric/smo/solver.js';
import { randomRows } from '../support/rows.js';

const problems = fc.record({
  rows: fc.integer({ min: 1, max: 180 }),
  columns: fc.integer({ min: 1, max: 9 }),
  seed: fc.nat(),
  // Whole numbers make equal rows and tied targets.
  whole: fc.boolean(),
  kernel: fc.constantFrom('rbf', 'linear'),
  C: fc.constantFrom(0.01, 1, 20),
  epsilon: fc.constantFrom(0, 0.1, 1),
  cacheMegabytes: fc.constantFrom(0.001, 0.05, 256),
});

function kernelValue({ inputs, gamma }, i, j) {
  const [a, b] = [rowAt(inputs, i), rowAt(inputs, j)];
  if (gamma === undefined) return a.reduce((sum, x, k) => sum + x * b[k], 0);
  return Math.exp(-gamma * a.reduce((sum, x, k) => sum + (x - b[k]) ** 2, 0));
}

test('every solution meets the conditions for an optimum, checked in double precision', () =>
  fc.assert(
    fc.asyncProperty(problems, async ({ rows, columns, seed, whole, ...options }) => {
      const round = (values) => (whole ? values.map(Math.round) : values);
      const inputs = { rows, columns, data: round(randomRows(rows, columns, seed).data) };
      const target = Float64Array.from(round(randomRows(rows, 1, seed + 1).data));
      const kernel = bindKernel(inputs, options);
      const [solution] = await solveSvr(kernel, [target], svrSettings(options), createContext());
      const { coefficients, intercept } = solution;
      const { C, epsilon } = options;

      expect(coefficients.reduce((a, b) => a + b)).toBeCloseTo(0, 8);
      coefficients.forEach((beta, i) => {
        const fit = coefficients.reduce(
          (sum, b, j) => sum + b * kernelValue(kernel, i, j),
          intercept,
        );
        const least = beta === -C ? -Infinity : beta > 0 ? epsilon : -epsilon;
        const most = beta === C ? Infinity : beta < 0 ? -epsilon : epsilon;
        expect(Math.abs(beta)).toBeLessThanOrEqual(C);
        expect(Math.max(least - (target[i] - fit), target[i] - fit - most)).toBeLessThan(0.0015);
      });
    }),
    { numRuns: 100, seed: 1 },
  ));
