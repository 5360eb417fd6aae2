import { Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { createHmm, fitHmm } from '../../src/hmm/index.js';

const column = (values: number[]) => values.map((value) => [value]);
const truth = {
  start: [0.5, 0.5],
  transitions: [
    [0.95, 0.05],
    [0.2, 0.8],
  ],
  means: [
    [0, 10],
    [4, 13],
  ],
  covariances: [
    [
      [1, 0.6],
      [0.6, 1],
    ],
    [
      [0.5, -0.3],
      [-0.3, 2],
    ],
  ],
};

test('training on samples of an HMM recovers it', async () => {
  const sequences = [1, 2, 3, 4].map((seed) => createHmm(truth).sample(5000, seed).frames);
  const { parameters, training } = await fitHmm(sequences, { states: 2, covariance: 'full' });
  const order = parameters.means[0][0] < 2 ? [0, 1] : [1, 0];
  const near = (values) => values.flat(2).map((value) => expect.closeTo(value, 0.8));
  expect(order.flatMap((i) => parameters.means[i])).toEqual(near(truth.means));
  expect(order.map((i) => parameters.covariances[i]).flat(2)).toEqual(near(truth.covariances));
  expect(parameters.transitions[order[1]][order[0]]).toBeCloseTo(0.2, 1.5);
  expect(training.stopReason).toBe('converged');
});

test('the seed alone decides the start, and no iteration lowers the likelihood', async () => {
  const { frames } = createHmm(truth).sample(600);
  const fit = (seed) => fitHmm([frames], { states: 6, seed });
  const [first, again, other] = await Promise.all([1, 1, 2].map(fit));
  expect(again.parameters).toEqual(first.parameters);
  expect(other.parameters).not.toEqual(first.parameters);
  const { logLikelihoods } = first.training;
  expect(logLikelihoods).toEqual(logLikelihoods.toSorted((a, b) => a - b));
});

test('a left-to-right HMM learns the order of its phases and must finish them', async () => {
  const sequences = [
    [0, 0, 5, 5, 5, 9],
    [0, 5, 9, 9, 9],
    [0, 0, 0, 5, 9, 9],
  ].map(column);
  const hmm = await fitHmm(sequences, { states: 3, topology: 'left-to-right', varianceFloor: 0.5 });
  expect(hmm.parameters.means.flat().map(Math.round)).toEqual([0, 5, 9]);
  expect(hmm.parameters.transitions[0][2]).toBe(0);
  expect([...hmm.viterbi(column([0, 0, 0, 0])).path]).toEqual([0, 0, 1, 2]);
  expect(hmm.logLikelihood(column([0, 5]))).toBe(-Infinity);
  expect(() => hmm.posteriors(column([0, 5]))).toThrow(/no possible path .* 2 frames/);
});

describe.each(['diagonal', 'full'] as const)('with %s covariance', (covariance) => {
  test('[0,0,0,0,100] in two states has rows that sum to 1 and finite scores', async () => {
    const sequence = column([0, 0, 0, 0, 100]);
    const hmm = await fitHmm([sequence], { states: 2, covariance });
    for (const [a, b] of hmm.parameters.transitions) expect(a + b).toBeCloseTo(1, 10);
    expect(hmm.parameters.means.flat().sort()).toEqual([0, 100]);
    for (const frames of [sequence, column([100, 100, 0, 50])]) {
      expect(Number.isFinite(hmm.logLikelihood(frames))).toBe(true);
    }
  });

  test('a constant channel keeps the variance floor after every iteration', async () => {
    const sequence = Array.from({ length: 60 }, (_, t) => [Math.sin(t), 7]);
    for (const maxIterations of [1, 2, 3, 10]) {
      const options = { covariance, maxIterations, tolerance: 0, varianceFloor: 0.01 };
      const { covariances } = (await fitHmm([sequence], options)).parameters;
      for (const each of covariances) expect(each.flat().at(-1)).toBeCloseTo(0.01, 9);
    }
  });

  test('repeated columns and more states than distinct frames still give a model', async () => {
    const sequence = [
      [1, 1],
      [2, 2],
      [1, 1],
    ];
    const hmm = await fitHmm([sequence], { states: 5, covariance });
    expect(hmm.logLikelihood(sequence)).toBeGreaterThan(
      hmm.logLikelihood([
        [1, 2],
        [2, 1],
        [1, 1],
      ]),
    );
  });

  test('a change of unit or offset does not change the path', async () => {
    const values = [0, 1, 0, 1, 8, 9, 8, 9, 0, 1];
    const pathOf = async (sequence) =>
      (await fitHmm([sequence], { states: 2, covariance })).viterbi(sequence).path;
    const expected = await pathOf(column(values));
    expect(new Set(expected).size).toBe(2);
    expect(await pathOf(column(values.map((value) => value * 1e-12)))).toEqual(expected);
    expect(await pathOf(column(values.map((value) => value + 1e6)))).toEqual(expected);
  });
});

test('training stopped by the iteration limit is not reported as converged', async () => {
  const { frames } = createHmm(truth).sample(500);
  const { training } = await fitHmm([frames], { states: 5, maxIterations: 2 });
  expect(training.stopReason).toBe('iteration-limit');
  expect(training.logLikelihoods).toHaveLength(2);
});

test('a density above 1 is not clamped, even far from the other states', () => {
  const narrow = { start: [1], transitions: [[1]], means: [[0]], covariances: [[1e-4]] };
  expect(createHmm(narrow).logLikelihood([[0]])).toBeCloseTo(3.686, 3);
  const far = createHmm({
    ...truth,
    start: [1, 0],
    means: [[0], [1e4]],
    covariances: [[1e-4], [1]],
  });
  expect(far.logLikelihood([[0]])).toBeCloseTo(3.686, 3);
});

test('a million frames stay finite', async () => {
  const hmm = createHmm(truth);
  const { frames, path } = hmm.sample(1e6);
  const logLikelihood = hmm.logLikelihood(frames);
  const decoded = hmm.viterbi(frames);
  expect(logLikelihood / 1e6).toBeCloseTo(-2.92, 1);
  expect(decoded.logProbability).toBeLessThan(logLikelihood);
  expect(decoded.path.filter((state, t) => state !== path[t]).length).toBeLessThan(5000);
  expect(hmm.posteriors(frames).data.reduce((a, b) => a + b)).toBeCloseTo(1e6, 1);
  const refitted = await fitHmm([frames], { initial: truth, maxIterations: 1 });
  expect(refitted.parameters.transitions[0][1]).toBeCloseTo(0.05, 2.5);
});

test('parameters survive JSON', async () => {
  const { frames } = createHmm(truth).sample(100);
  const hmm = await fitHmm([frames], { topology: 'left-to-right' });
  const copy = createHmm(JSON.parse(JSON.stringify(hmm.parameters)));
  expect(copy.logLikelihood(frames)).toBe(hmm.logLikelihood(frames));
});

test('training stops on an abort signal', async () => {
  const signal = AbortSignal.abort(new Error('enough'));
  await expect(fitHmm([column([1, 2, 3])], { signal })).rejects.toThrow('enough');
});

test.each([
  [[], {}, /at least one sequence/],
  [[[1, 2, 3]], {}, /Sequence 0 must be a list of frames/],
  [[[[1]], []], {}, /Sequence 1 is empty/],
  [[[[1]], [[1, 2]]], {}, /Sequence 1 has 2 values in each frame, but the HMM takes 1/],
  [[[[1], [NaN]]], {}, /Sequence 0, frame 1, column 0: .* NaN/],
  [[[[1]]], { states: 0 }, /states must be a whole number/],
  [[[[1]]], { covariance: 'diag' }, /covariance must be one of "diagonal", "full"/],
  [[[[1]]], { varianceFloor: 0 }, /varianceFloor must be a number above 0/],
  [[[[1], [2]]], { topology: 'left-to-right' }, /Sequence 0 has no possible path/],
  [[[[1, 2]]], { initial: truth, states: 4 }, /initial settles/],
])('bad training input %j, %j is refused', async (sequences, options, message) => {
  await expect(fitHmm(sequences, options)).rejects.toThrow(message);
});

test.each([
  [{ start: [0.5, 0.4] }, /start sums to 0.9/],
  [
    {
      transitions: [
        [1, 0],
        [1.5, -0.5],
      ],
    },
    /transitions\[1\] holds a negative/,
  ],
  [{ means: [[0, 0], [1]] }, /means\[1\] must be an array of length 2/],
  [
    {
      covariances: [
        [1, 1],
        [1, 0],
      ],
    },
    /covariances\[1\] holds a variance/,
  ],
  [
    {
      covariances: [
        truth.covariances[0],
        [
          [1, 0.5],
          [0, 1],
        ],
      ],
    },
    /not symmetric/,
  ],
  [
    {
      covariances: [
        truth.covariances[0],
        [
          [1, 2],
          [2, 1],
        ],
      ],
    },
    /not positive definite/,
  ],
])('bad parameters %j are refused', (change, message) => {
  expect(() => createHmm({ ...truth, ...change })).toThrow(message);
});

test('the tables of an HMM may be given as a Matrix', async () => {
  const tables = {
    transitions: [
      [0.9, 0.1],
      [0.2, 0.8],
    ],
    means: [[0], [5]],
  };
  const plain = { start: [0.5, 0.5], ...tables, covariances: [[[1]], [[2]]] };
  const given = {
    ...plain,
    transitions: new Matrix(tables.transitions),
    means: new Matrix(tables.means),
    covariances: plain.covariances.map((matrix) => new Matrix(matrix)),
  };
  expect(createHmm(given).parameters).toEqual(plain);
  const { frames } = createHmm(plain).sample(50);
  const fit = async (initial) => (await fitHmm([frames], { initial })).parameters;
  expect(await fit(given)).toEqual(await fit(plain));
});
