import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { columnMeans, toRows } from '../../../src/numeric/rows.js';
import { CONSTANTS } from '../../../src/projections/prototypes/constants.js';
import { fitRegression, predictor } from '../../../src/projections/prototypes/gaussian-process.js';
import { fitLogistic } from '../../../src/projections/prototypes/logistic-regression.js';
import { posteriorMean } from '../../../src/projections/prototypes/predictive.js';

// Made by scripts/make-prototype-fixtures.py.
const file = new URL('../../fixtures/prototypes/scikit-learn.json', import.meta.url);
const { gaussianProcess, posterior, binary, conditional } = JSON.parse(readFileSync(file, 'utf8'));

const near = (values) => values.flat().map((value) => expect.closeTo(value, 3));
const meaningOf = (vector, more = {}) => ({ vectors: toRows([vector]), terms: [], ...more });

test('the Gaussian process predicts as scikit-learn does, also when refitted without each activity', () => {
  const { noises } = CONSTANTS;
  onTestFinished(() => void Object.assign(CONSTANTS, { noises }));
  CONSTANTS.noises = [gaussianProcess.noise];
  const meanings = gaussianProcess.meanings.map((vector) => meaningOf(vector));
  const { regression, residuals } = fitRegression({
    meanings: meanings.slice(0, 9),
    sites: new Array(9).fill(0),
    means: toRows(gaussianProcess.means),
    variances: new Float32Array(3),
  });
  expect([...predictor(regression)('new', meanings[9]).data]).toEqual(
    near(gaussianProcess.predicted),
  );
  expect([...residuals.data]).toEqual(near(gaussianProcess.residuals));
});

test('each feature follows the group of attributes that explains it', () => {
  const grid = [0, 0.5, 1].flatMap((a) => [0, 0.5, 1].map((b) => [a, b]));
  const grouped = (vector) =>
    meaningOf(vector, { attributeColumns: 2, aspects: { a: [0], b: [1] } });
  const { regression } = fitRegression({
    meanings: grid.map(grouped),
    sites: grid.map(() => 0),
    means: toRows(grid.map(([a, b]) => [2 * b, -2 * a])),
    variances: new Float32Array(2),
  });
  const [first, second] = predictor(regression)('new', grouped([0.25, 0.75])).data;
  expect([first, second]).toEqual([expect.closeTo(1.5, 1), expect.closeTo(-0.5, 1)]);
});

test("the posterior of a person's mean is that of the joint Gaussian with all their windows", () => {
  const { uncertainty, noise, prior, windows, mean } = posterior;
  const update = posteriorMean(toRows(uncertainty), toRows(noise), windows.length);
  const observed = toRows([columnMeans(toRows(windows))]);
  expect([...update(Float32Array.from(prior), observed)]).toEqual(near(mean));
});

test("with one candidate, the calibration is scikit-learn's logistic regression", () => {
  const choices = binary.rows.map((row, i) => ({
    rows: toRows([row]),
    starts: [0],
    offered: [0],
    isFirst: binary.right[i],
    weight: binary.weights[i],
  }));
  expect(fitLogistic(choices, [0, 0, 0], binary.penalty)).toEqual(near(binary.fitted));
});

test("with rival kinds of candidate and a prior, it finds SciPy's minimum", () => {
  const { rows, kinds, right, prior, penalty, fitted } = conditional;
  const choices = rows.map((offered, i) => ({
    rows: toRows(offered),
    starts: kinds[i].map((kind) => 2 * kind),
    offered: [...offered.keys()],
    isFirst: right[i],
    weight: 1,
  }));
  expect(fitLogistic(choices, prior, penalty)).toEqual(near(fitted));
  expect(fitLogistic([], prior, penalty)).toEqual(prior);
});
