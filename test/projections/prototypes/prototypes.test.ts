import { beforeAll, describe, expect, test } from 'vitest';
import { createContext, cropRecording, loadRecognizer, toRows, train } from 'zeroshot-har';
import { loadActivitySpace } from 'zeroshot-har/english';
import { createRandom } from '../../../src/numeric/random.js';
import { largestDifference } from '../../support/rows.js';
import { people, session } from '../../support/simulated.js';
import { loadPrototypes } from '../../../src/projections/prototypes/saving.js';
import { prototypes } from '../../../src/projections/prototypes/prototypes.js';
import {
  accuracyOf,
  clusteredExamples,
  describeProjection,
  namedCandidate,
} from '../conformance.js';

describeProjection('the prototype model', { projection: prototypes(), load: loadPrototypes });

const SEEN = ['walking', 'jogging', 'sitting', 'standing', 'typing', 'cycling', 'clapping'];
const stranger = (activities, seconds = 60) =>
  session(activities, seconds, { subject: 'eve', seed: 9 });
const shareOf = (recognizer, recording, label) => {
  const predictions = recognizer.classify(recording);
  return predictions.filter((it) => it.label === label).length / predictions.length;
};

describe('the default recognizer, on simulated people,', () => {
  let trained;
  beforeAll(async () => {
    trained = await train(people(SEEN), { space: await loadActivitySpace() });
  });

  test('tells apart activities that were only named', () => {
    const named = trained
      .withActivities(['jumping', 'lying', 'walking upstairs'])
      .withRefusal(false);
    for (const activity of named.activities) {
      expect(shareOf(named, stranger([activity]), activity)).toBeGreaterThan(0.8);
    }
  });

  test('holds trained, named and shown activities together', () => {
    const boxing = stranger(['boxing'], 80);
    const all = trained
      .withActivity('jumping')
      .withExamples('my drill', cropRecording(boxing, 0, 15));
    expect(shareOf(all, cropRecording(boxing, 20, 80), 'my drill')).toBeGreaterThan(0.9);
    expect(shareOf(all, stranger(['jumping']), 'jumping')).toBeGreaterThan(0.8);
    expect(shareOf(all, stranger(['walking']), 'walking')).toBeGreaterThan(0.8);
  });

  test('does not favor the activity that has more examples', () => {
    const [up, down] = ['walking upstairs', 'walking downstairs'].map((name) =>
      stranger([name], 300),
    );
    for (const [upSeconds, downSeconds] of [
      [10, 200],
      [200, 10],
    ]) {
      const shown = trained
        .withActivities([])
        .withExamples('up', cropRecording(up, 0, upSeconds))
        .withExamples('down', cropRecording(down, 0, downSeconds));
      expect(shareOf(shown, cropRecording(up, 200, 300), 'up')).toBeGreaterThan(0.9);
      expect(shareOf(shown, cropRecording(down, 200, 300), 'down')).toBeGreaterThan(0.9);
    }
  });

  test('gives no label to an activity that is unlike every declared one', () => {
    const calm = trained.withActivities(['sitting', 'standing']);
    expect(shareOf(calm, stranger(['jumping']), null)).toBe(1);
    expect(shareOf(calm, stranger(['sitting']), null)).toBe(0);
  });

  test('gives no label when a trained but undeclared activity fits far better than a name', () => {
    const named = trained.withActivities(['walking upstairs', 'reading']);
    expect(shareOf(named, stranger(['jogging']), null)).toBe(1);
    expect(shareOf(named, stranger(['walking upstairs']), null)).toBe(0);
  });

  test('expects similar names to be confused', () => {
    const { confusions } = trained.advise(['running', 'strolling', 'swimming']);
    expect(confusions[0].activities.toSorted()).toEqual(['jogging', 'running']);
  });

  test('is not moved by adapting to a recording of one activity alone', () => {
    const named = trained.withActivities(['jumping', 'running', 'lying']);
    const recording = stranger(['jumping', 'jogging', 'lying']);
    const adapted = named.adaptTo(stranger(['jumping'], 200));
    expect(adapted.classify(recording)).toEqual(named.classify(recording));
  });

  test('keeps an adaptation through saving, and leaves the original alone', () => {
    const recording = stranger(['jumping', 'walking upstairs']);
    const named = trained.withActivities(['jumping', 'walking upstairs']);
    const before = named.classify(recording);
    const adapted = named.adaptTo(recording);
    expect(adapted.classify(recording)).not.toEqual(before);
    expect(named.classify(recording)).toEqual(before);
    expect(loadRecognizer(adapted.save()).classify(recording)).toEqual(adapted.classify(recording));
  });
});

describe('the prototype model', () => {
  const names = ['walk', '__proto__', '10', 'sit'];

  test('reduces a thousand features to a model of bounded size that still separates them', async () => {
    const [examples, fresh] = [0, 1].map((seed) => ({
      ...clusteredExamples(names, { frames: 170, seed }),
      frames: 1,
    }));
    const seen = names.map(namedCandidate);
    const model = await prototypes().fit(examples, seen, createContext());
    expect(model.save().population.within.rows).toBe(192);
    expect(accuracyOf(model, seen, fresh)).toBe(1);
  });

  /** Ten windows by each of 30 people for each label, with the features `rowOf(label, person)`. */
  function examplesOf(labels, rowOf, aspects?) {
    const takes = labels.flatMap((label) =>
      Array.from({ length: 300 }, (_, i) => ({ label, person: i % 30 })),
    );
    return {
      ...toRows(takes.map(({ label, person }) => rowOf(label, person))),
      frames: 1,
      aspects,
      labels: takes.map(({ label }) => label),
      subjects: takes.map(({ person }) => `p${person}`),
    };
  }

  test('learns in which way people differ in each activity, and keeps that when saved', async () => {
    const { normal } = createRandom(1);
    // Only the feature in which people differ tells the two apart.
    const rowOf = (label, person) =>
      ['a', 'b', 'neither'].map((own) => 0.1 * normal() + (own === label ? (-1) ** person : 0));
    const seen = [{ name: 'a' }, { name: 'b' }];
    const model = await prototypes().fit(examplesOf(['a', 'b'], rowOf), seen, createContext());
    expect(accuracyOf(loadPrototypes(model.save()), seen, examplesOf(['a', 'b'], rowOf))).toBe(1);
  });

  test('tells trained activities apart by details, but judges no name by them', async () => {
    const { normal } = createRandom(1);
    const aspects = ['', 'detail', ''];
    const rowOf = (label) => [normal(), 10 * names.indexOf(label) + normal(), normal()];
    const seen = names.map(namedCandidate);
    const model = await prototypes().fit(examplesOf(names, rowOf, aspects), seen, createContext());
    expect(accuracyOf(model, seen, examplesOf(names, rowOf))).toBeGreaterThan(0.99);
    const [one, other] = [0, 30].map(
      (detail) => model.scorer([namedCandidate('row')])(toRows([[1, detail, 2]])).logits.data,
    );
    expect(largestDifference(one, other)).toBe(0);
  });

  test('leaves the details out when there is only one person', async () => {
    const { normal } = createRandom(1);
    const rowOf = (label) => [names.indexOf(label) + normal(), normal()];
    const examples = examplesOf(names, rowOf, ['', 'detail']);
    const alone = { ...examples, subjects: examples.subjects.map(() => 'ana') };
    const model = await prototypes().fit(alone, names.map(namedCandidate), createContext());
    const [one, other] = [0, 30].map(
      (detail) => model.scorer([{ name: 'sit' }])(toRows([[3, detail]])).logits.data,
    );
    expect(one).toEqual(other);
  });

  test('bears two activities with the same meaning', async () => {
    const seen = names.map((name) => ({ ...namedCandidate(name === '10' ? 'sit' : name), name }));
    const model = await prototypes().fit(clusteredExamples(names), seen, createContext());
    const candidates = ['sit', 'row'].map(namedCandidate);
    expect(accuracyOf(model, candidates, clusteredExamples(['row'], { seed: 3 }))).toBeGreaterThan(
      0.9,
    );
  });

  test('says why it cannot take a name when only one trained activity has a meaning', async () => {
    const seen = names.map((name, i) => (i === 0 ? namedCandidate(name) : { name }));
    const model = await prototypes().fit(clusteredExamples(names), seen, createContext());
    expect(() => model.scorer([namedCandidate('row')])).toThrow(/"row".*fewer than two/);
  });
});
