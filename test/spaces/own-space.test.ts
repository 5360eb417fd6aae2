import { Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { loadRecognizer, nearestClasses, ridge, spaceChart, train } from 'zeroshot-har';
import { toRows } from '../../src/numeric/rows.js';
import { people, session } from '../support/simulated.js';

const MEANINGS = { walking: [0.5, 1], jogging: [1, 1], resting: [0, 0], strolling: [0.3, 1] };
const SEEN = ['walking', 'jogging', 'resting'];
const recordings = people(SEEN);

const spaceGiving = (shape) => ({
  id: 'own',
  activities: Object.keys(MEANINGS),
  embed: (name) => ({ vectors: shape([MEANINGS[name]]), terms: [name] }),
});

async function predictionsIn(space, options) {
  const trained = await train(recordings, { ...options, space });
  const saved = trained.withActivities(Object.keys(MEANINGS)).save();
  return loadRecognizer(saved, { space }).classify(session(SEEN, 10));
}

describe.each([
  ['a Matrix', (rows) => new Matrix(rows)],
  ['nested arrays', (rows) => rows],
])('a space that gives %s', (_, shape) => {
  const [space, reference] = [spaceGiving(shape), spaceGiving(toRows)];

  test('is compared and drawn like one that gives rows', () => {
    expect(nearestClasses(space)).toEqual(nearestClasses(reference));
    expect(spaceChart(space)).toBe(spaceChart(reference));
  });

  test.each([
    ['the default model', {}],
    ['a projection', { projection: ridge() }],
  ])('trains %s like one that gives rows', async (_, options) => {
    expect(await predictionsIn(space, options)).toEqual(await predictionsIn(reference, options));
  });
});
