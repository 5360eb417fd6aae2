import { Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { loadRecognizer, nearestClasses, ridge, spaceChart, train } from 'zeroshot-har';
import { loadActivitySpace } from 'zeroshot-har/english';
import { loadPretrained } from 'zeroshot-har/pretrained';
import { toMatrix, toRows } from '../../src/numeric/rows.js';
import { people, session } from '../support/simulated.js';

const MEANINGS = { walking: [0.5, 1], jogging: [1, 1], resting: [0, 0], strolling: [0.3, 1] };
const SEEN = ['walking', 'jogging', 'resting'];
const recordings = people(SEEN);

const spaceGiving = (shape) => ({
  id: 'own',
  activities: Object.keys(MEANINGS),
  embed: (name) => ({ vectors: shape([MEANINGS[name]]), terms: [name] }),
});

/** A pretrained recognizer whose lexicon gives one field of each meaning in another shape. */
async function pretrainedGiving(field, shape) {
  const lexicon = await loadActivitySpace({ text: false });
  function embed(name) {
    const meaning = lexicon.embed(name);
    return { ...meaning, [field]: shape(toMatrix(meaning[field]).to2DArray()) };
  }
  const saved = (await loadPretrained('wrist', ['walking'])).save();
  return loadRecognizer(saved, { space: { ...lexicon, embed } });
}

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

  test('covers the same kinds, before and after saving', async () => {
    const [own, rows] = await Promise.all(
      [shape, toRows].map(async (it) =>
        (await pretrainedGiving('kinds', it)).withActivity('resting'),
      ),
    );
    const recording = session(SEEN, 10);
    expect(own.classify(recording)).toEqual(rows.classify(recording));
    expect(loadRecognizer(own.save()).classify(recording)).toEqual(rows.classify(recording));
  });

  test('is taught a set under a name that it knows', async () => {
    const shown = session(['squats'], 20);
    const taught = async (it) =>
      (await pretrainedGiving('vectors', it)).withExamples('squats', shown);
    expect((await taught(shape)).save()).toEqual((await taught(toRows)).save());
  });
});
