import { describe, expect, test } from 'vitest';
import { createContext } from '../../src/base/context.js';
import { createRandom } from '../../src/numeric/random.js';
import { rowAt, selectRows, stackRows } from '../../src/numeric/rows.js';
import { softmax } from '../../src/numeric/softmax.js';
import { attend, drawEpoch, peopleOf } from '../../src/projections/matching-network/episodes.js';
import { createLearner } from '../../src/numeric/kernels/learner.js';
import {
  createEmbedder,
  loadMatchingNetwork,
} from '../../src/projections/matching-network/model.js';
import { matchingNetwork } from '../../src/projections/matching-network/train.js';
import { onPlainBackend } from '../support/backends.js';
import { largestDifference, randomRows } from '../support/rows.js';
import { accuracyOf, clusteredExamples, describeProjection } from './conformance.js';

const quick = { units: 60, episodesPerPerson: 100, epochs: 5 };
const candidatesOf = ({ labels }) => [...new Set(labels)].map((name) => ({ name }));
const fit = (examples, options = quick, job = {}) =>
  matchingNetwork(options).fit(examples, candidatesOf(examples), createContext(job));
const sum = (values) => values.reduce((a, b) => a + b, 0);
const dot = (a, b) => sum(a.map((value, i) => value * b[i]));
const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));

describeProjection('the matching network', {
  projection: matchingNetwork(quick),
  load: loadMatchingNetwork,
});

describe('back-propagation', () => {
  const [inputs, units] = [5, 24];
  const features = randomRows(17, inputs, 1);
  const batch = [
    { rows: [0, 1, 2, 3, 4, 5, 6, 7, 8], sizes: [3, 3, 3] },
    { rows: [9, 10, 11, 12, 13, 14, 15, 16], sizes: [4, 1, 3] },
  ];

  function start(temperature = 1) {
    const lossOf = (products, { sizes }) => attend(products, sizes, temperature);
    const shape = { units, groups: 2, groupRows: 9 };
    const learner = createLearner(features, shape, lossOf, createRandom(2));
    const { normal } = createRandom(3);
    learner.parameters.forEach((value, i, all) => (all[i] = value + 0.2 * normal()));
    return learner;
  }

  // The paper's network written out in double precision, one episode at a time.
  function embedAll(parameters) {
    const of = (row, unit) => parameters[row * units + unit];
    const active = Array.from({ length: features.rows }, (_, row) =>
      Array.from({ length: units }, (_, unit) =>
        Math.max(0, sum([...rowAt(features, row), 1].map((x, i) => x * of(i, unit)))),
      ),
    );
    return active.map((row) =>
      row.map((value, unit) => {
        const mean = sum(active.map((other) => other[unit])) / active.length;
        const variance = sum(active.map((other) => (other[unit] - mean) ** 2)) / active.length;
        return (
          ((value - mean) / Math.sqrt(variance + 1e-3)) * of(inputs + 1, unit) +
          of(inputs + 2, unit)
        );
      }),
    );
  }

  function referenceLoss(parameters, temperature) {
    const embedded = embedAll(parameters);
    const losses = batch.flatMap(({ rows, sizes }) => {
      const rest = [...rows];
      const activities = sizes.map((size) => rest.splice(0, size));
      return activities.flatMap((own, truth) =>
        (own.length > 1 ? own : []).map((target, place) => {
          const attention = activities.map((all) => {
            const support = all.length > 1 ? all.toSpliced(place % all.length, 1) : all;
            const weigh = (row) => Math.exp(cosine(embedded[target], embedded[row]) / temperature);
            return sum(support.map(weigh)) / support.length;
          });
          return -Math.log(attention[truth] / sum(attention));
        }),
      );
    });
    return sum(losses);
  }

  test.each([1, 0.2])(
    'gives the numerical gradient of every parameter, at temperature %s',
    (temperature) => {
      const learner = start(temperature);
      const parameters = Array.from(learner.parameters);
      expect(learner.differentiate(batch)).toBeCloseTo(referenceLoss(parameters, temperature), 4);
      const numerical = parameters.map((value, i) => {
        const [above, below] = [1e-6, -1e-6].map((step) =>
          referenceLoss(parameters.with(i, value + step), temperature),
        );
        return (above - below) / 2e-6;
      });
      const largest = Math.max(...numerical.map(Math.abs));
      expect(largest).toBeGreaterThan(0.1);
      expect(largestDifference(learner.gradient, numerical)).toBeLessThan(1e-4 * largest);
    },
  );

  test('moves the parameters by the rule of Adam', () => {
    const learner = start();
    const expected = Array.from(learner.parameters);
    const [means, squares] = [expected.map(() => 0), expected.map(() => 0)];
    for (const step of [1, 2, 3]) {
      learner.differentiate(batch);
      learner.gradient.forEach((slope, i) => {
        means[i] = 0.9 * means[i] + 0.1 * slope;
        squares[i] = 0.999 * squares[i] + 0.001 * slope ** 2;
        const rate = (0.01 * Math.sqrt(1 - 0.999 ** step)) / (1 - 0.9 ** step);
        expected[i] -= (rate * means[i]) / (Math.sqrt(squares[i]) + 1e-7);
      });
      learner.step(0.01);
    }
    expect(largestDifference(learner.parameters, expected)).toBeLessThan(1e-5);
  });

  test('takes the same steps in SIMD and in plain TypeScript', async () => {
    const run = () => {
      const learner = start();
      for (let step = 0; step < 3; step++) {
        learner.differentiate(batch);
        learner.step(0.01);
      }
      return learner.parameters;
    };
    expect(largestDifference(run(), await onPlainBackend(run))).toBeLessThan(1e-4);
  });

  test('ends in a network that is normalized over all the examples', async () => {
    const shape = { units, groups: 1, groupRows: 5 };
    const learner = createLearner(features, shape, () => 0, createRandom(2));
    learner.parameters.set(start().parameters);
    const embedded = createEmbedder(await learner.finish(createContext()))(features);
    const expected = embedAll(learner.parameters).flatMap((row) =>
      row.map((value) => value / Math.hypot(...row)),
    );
    expect(largestDifference(embedded.data, expected)).toBeLessThan(1e-5);
  });
});

describe('episodes', () => {
  const examples = clusteredExamples();

  test('hold distinct windows of one person, one more than the shots for each activity', () => {
    const groups = drawEpoch(peopleOf(examples), 5, 100, createRandom(0));
    expect(groups).toHaveLength(3 * Math.ceil(100 / 24));
    for (const { rows, sizes } of groups) {
      expect(sizes).toEqual([6, 6, 6, 6]);
      expect(new Set(rows).size).toBe(24);
      expect(new Set(rows.map((row) => examples.subjects[row])).size).toBe(1);
      expect(rows.map((row) => examples.labels[row])).toEqual(
        candidatesOf(examples).flatMap(({ name }) => Array(6).fill(name)),
      );
    }
  });

  test('join the people who each did only one activity', () => {
    expect(peopleOf({ labels: ['a', 'a', 'b'], subjects: ['x', 'x', 'y'] })).toEqual([
      [[0, 1], [2]],
    ]);
  });

  test('cannot be made from one activity, which gets a warning', async () => {
    const warnings = [];
    await fit(clusteredExamples(['walk']), quick, {
      onWarning: (message) => warnings.push(message),
    });
    expect(warnings).toEqual([expect.stringMatching(/stays untrained/)]);
  });
});

test('training learns to ignore features that are only noise', async () => {
  const noisy = (seed) => {
    const examples = clusteredExamples(undefined, { seed, count: 40 });
    const { normal } = createRandom(seed + 10);
    return {
      ...examples,
      data: examples.data.map((value, i) => (i % 6 >= 4 ? 20 * normal() : value)),
    };
  };
  const accuracy = async (options) =>
    accuracyOf(await fit(noisy(0), { units: 64, ...options }), candidatesOf(noisy(0)), noisy(1));
  expect(await accuracy({ epochs: 1, episodesPerPerson: 1 })).toBeLessThan(0.7);
  expect(await accuracy({ learningRate: 0.01 })).toBeGreaterThan(0.95);
});

describe('the support set', async () => {
  const examples = clusteredExamples();
  const model = await fit(examples);
  const query = { ...selectRows(examples, [0]), frames: 1 };
  const shown = clusteredExamples(['row'], { count: 1 });

  test('may be longer than in training without changing the scores of the others', () => {
    const fixed = model.scorer(candidatesOf(examples))(query).logits.data;
    const longer = model.scorer([...candidatesOf(examples), { name: 'row', shown }])(query).logits
      .data;
    expect(longer.subarray(0, 4)).toEqual(fixed);
  });

  test('does not favor an activity for having more examples', () => {
    const many = { ...stackRows([shown, shown, shown]), frames: 1 };
    const [few, more] = model.scorer([
      { name: 'a', shown },
      { name: 'b', shown: many },
    ])(query).logits.data;
    expect(more).toBeCloseTo(few, 6);
  });

  test('gives confident answers only at a lower temperature', async () => {
    const confidence = (fitted) =>
      Math.max(...softmax(fitted.scorer(candidatesOf(examples))(query).logits.data));
    expect(confidence(model)).toBeLessThan(Math.E / (Math.E + 3 / Math.E));
    expect(confidence(await fit(examples, { ...quick, temperature: 0.1 }))).toBeGreaterThan(0.99);
  });
});

test.each(['units', 'shots', 'episodesPerPerson', 'epochs', 'learningRate', 'temperature'])(
  'the option %s is refused at zero',
  (name) => expect(() => matchingNetwork({ [name]: 0 })).toThrow(`${name} must be`),
);

test('a network too large to train is refused before any work', async () => {
  const wide = {
    ...randomRows(4, 5000),
    frames: 1,
    labels: ['a', 'a', 'b', 'b'],
    subjects: ['', '', '', ''],
  };
  await expect(fit(wide, { units: 16384 })).rejects.toMatchObject({ code: 'limit' });
});

test('training that overflows is an error, not a model that scores NaN', async () => {
  await expect(fit(clusteredExamples(), { ...quick, learningRate: 1e30 })).rejects.toThrow(
    /overflowed/,
  );
});
