import { buildAttributeSpace, createRecording, statisticalFeatures, toRows } from 'zeroshot-har';

/** Each activity holds one level in one channel, so that every figure can be worked out by hand. */
export const LEVELS = { sit: 0, stand: 10, walk: 20, jog: 30 };

export const space = buildAttributeSpace(
  Object.fromEntries(Object.entries(LEVELS).map(([name, level]) => [name, { level: level / 100 }])),
);

/** Ten windows of one second. */
export function steady(label, subject, level) {
  return createRecording({
    channels: [{ name: 'level', unit: 'mm' }],
    rateHz: 10,
    samples: Array.from({ length: 100 }, () => [level]),
    label,
    subject,
  });
}

/** Ann is a little above each level, Bo a little more, and Cy as told. */
export function people(cy = { sit: 1, stand: 11, walk: 21, jog: 31 }) {
  return Object.entries(LEVELS).flatMap(([label, level]) => [
    steady(label, 'ann', level + 0.25),
    steady(label, 'bo', level + 0.5),
    steady(label, 'cy', cy[label]),
  ]);
}

const common = {
  rateHz: 10,
  window: { seconds: 1, stepSeconds: 1 },
  activities: { sit: 'sit', stand: 'stand', walk: 'walk', jog: 'jog' },
  testSubjects: ['cy'],
};

export const supervised = { task: 'supervised', ...common };

export const zeroShot = {
  task: 'zero-shot',
  ...common,
  folds: [
    ['walk', 'jog'],
    ['sit', 'stand'],
  ],
};

function levelModel(shift) {
  const distances = (input, candidates) =>
    Array.from(input.data, (value) =>
      candidates.map(({ meaning }) => Math.abs(value - shift - 100 * meaning.vectors.data[0])),
    );
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  return {
    kind: 'test/level@1',
    save: () => shift,
    noveltyLimit: 3,
    scorer: (candidates) => (input) => ({
      logits: toRows(distances(input, candidates).map((row) => row.map((gap) => -10 * gap))),
      novelty: Float32Array.from(distances(input, candidates), (row) => Math.min(...row)),
    }),
    adapt: (unlabelled, candidates) =>
      levelModel(
        mean(unlabelled.data) - 100 * mean(candidates.map((c) => c.meaning.vectors.data[0])),
      ),
  };
}

/** Options whose model picks the nearest level. Its `fitted` collects what it was trained on. */
export function levelOptions() {
  const fitted = [];
  const projection = {
    fitted,
    addsBy: ['name'],
    fit(examples, seen, { seed }) {
      fitted.push({ examples, seen, seed });
      return levelModel(0);
    },
  };
  return { space, projection, features: statisticalFeatures(['mean']) };
}
