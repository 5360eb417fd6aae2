import { describe, expect, test } from 'vitest';
import { evaluateFewShot } from '../../src/evaluation/few-shot.js';
import { evaluateSupportSets } from '../../src/papers/wijekoon/experiments.js';
import { customFeatures } from '../../src/features/custom.js';
import { dctFeatures } from '../../src/features/dct.js';
import { rowAt, toRows } from '../../src/numeric/rows.js';
import { matchingNetwork } from '../../src/projections/matching-network/train.js';
import { nearestNeighbor } from '../../src/projections/nearest-neighbor.js';
import { train } from '../../src/recognizer/train.js';
import { createRecording } from '../../src/signal/create-recording.js';
import { cropRecording } from '../../src/signal/crop.js';
import { simulateRecording } from '../../src/simulation/simulator.js';
import { buildAttributeSpace } from '../../src/spaces/attribute-space.js';

const NAMES = ['walk', '__proto__', '10'];
const PEOPLE = ['ann', 'bo', 'cy', 'di'];

const protocol = {
  task: 'few-shot',
  rateHz: 10,
  window: { seconds: 2, stepSeconds: 2 },
  activities: { a: NAMES[0], b: NAMES[1], c: NAMES[2] },
  testSubjects: ['cy', 'di'],
  shots: 2,
  reservedWindows: 3,
};

// Each sample tells whose it is: 10,000 a person, 1,000 an activity, and its own number.
const ramp = (person, activity, count = 100) =>
  createRecording({
    channels: [{ name: 'code', unit: null }],
    rateHz: 10,
    samples: Array.from({ length: count }, (_, i) => [10_000 * person + 1000 * activity + i]),
    label: NAMES[activity],
    subject: PEOPLE[person],
  });
const ramps = (countOf = () => 100) =>
  PEOPLE.flatMap((_, person) =>
    NAMES.map((_, activity) => ramp(person, activity, countOf(person, activity))),
  );
const firstSample = customFeatures('test/first@1', (samples) => samples[0]);
const codes = ({ data }) => Array.from(data, Math.round);
const activityOf = (code) => NAMES[Math.floor(code / 1000) % 10];

/** A projection that notes what it is given, and answers as `answer(code, candidates)` says. */
function spy({ answer = activityOf, ...settings } = {}) {
  const [fits, asked] = [[], []];
  const scorer = (candidates) => (input) => {
    asked.push({ candidates, queries: codes(input), fold: fits.length - 1 });
    const logits = codes(input).map((code) =>
      candidates.map(({ name }) => +(name === answer(code, candidates))),
    );
    return { logits: toRows(logits) };
  };
  const fit = (examples, seen, { seed }) => {
    fits.push({ examples, seen, seed });
    return { kind: 'test/spy@1', save: () => null, scorer };
  };
  return {
    fits,
    asked,
    options: { features: firstSample, projection: { addsBy: ['examples'], fit, ...settings } },
  };
}

const shownOf = (asked, code) =>
  asked.flatMap(({ candidates }) =>
    candidates.flatMap(({ shown }) => (shown && codes(shown)[0] === code ? [codes(shown)] : [])),
  );

describe('what the model is given', () => {
  test('one fit per activity, without it and without the test people, seeded by its place', async () => {
    const { fits, options } = spy();
    await evaluateFewShot(ramps(), protocol, { ...options, shots: [1, 3], seed: 7 });
    expect(fits.map(({ seed }) => seed)).toEqual([7, 8, 9]);
    fits.forEach(({ examples, seen }, fold) => {
      const others = NAMES.toSpliced(fold, 1);
      expect(seen.map(({ name }) => name)).toEqual(others);
      expect(new Set(codes(examples).map(activityOf))).toEqual(new Set(others));
      expect(Math.max(...codes(examples))).toBeLessThan(20_000);
      expect(examples.rows).toBe(2 * 2 * 5);
    });
  });

  test('channel scaling is fitted without them too', async () => {
    const { fits, options } = spy();
    await evaluateFewShot(ramps(), protocol, { ...options, scaleChannels: 'min-max' });
    // The first fold trains on the codes from 1,000 to 12,099, whose last window starts at 12,080.
    expect(Math.min(...fits[0].examples.data)).toBeCloseTo(0, 5);
    expect(Math.max(...fits[0].examples.data)).toBeCloseTo(11_080 / 11_099, 5);
  });

  test('a person shows their first windows and is queried on their own after the reserved ones', async () => {
    const { asked, options } = spy();
    await evaluateFewShot(ramps(), protocol, options);
    expect(asked[0].candidates.map(({ shown }) => codes(shown))).toEqual([
      [20000, 20020],
      [21000, 21020],
      [22000, 22020],
    ]);
    expect(asked[0].queries).toEqual([20060, 20080, 21060, 21080, 22060, 22080]);
    expect(asked[0].candidates[0].shown).not.toHaveProperty('labels');
  });

  test('overlapping shown windows are those that a recognizer cuts from the same samples', async () => {
    const { asked, options } = spy({ shownOverlap: 4 });
    await evaluateFewShot(ramps(), protocol, { ...options, shots: [1] });
    expect(shownOf(asked, 20000)).toContainEqual([20000]);
    expect(shownOf(asked, 20000)).toContainEqual([20000, 20005, 20010, 20015, 20020]);

    const app = spy({ shownOverlap: 4 });
    const recognizer = await train(ramps().slice(0, 6), {
      ...app.options,
      rateHz: 10,
      window: protocol.window,
    });
    recognizer.withExamples('new', cropRecording(ramp(2, 0), 0, 4)).classify(ramp(2, 0));
    expect(shownOf(app.asked, 20000)).toEqual([[20000, 20005, 20010, 20015, 20020]]);
  });

  test('shown windows do not reach across a gap', async () => {
    const { asked, options } = spy({ shownOverlap: 4 });
    const recordings = ramps(() => 140);
    recordings[6] = {
      ...recordings[6],
      times: recordings[6].times.map((time, i) => (i < 20 ? time : time + 60)),
      stretches: [{ start: 0, end: 100, label: 'walk' }],
    };
    await evaluateFewShot(recordings, protocol, options);
    expect(shownOf(asked, 20000)[0]).toEqual([20000, 20020]);
  });

  test('where windows overlap, none that holds a reserved sample is queried', async () => {
    const { asked, options } = spy();
    await evaluateFewShot(
      ramps(),
      { ...protocol, window: { seconds: 2, stepSeconds: 0.5 } },
      options,
    );
    // The third reserved window holds the samples from 10 to 29.
    expect(asked[0].queries[0]).toBe(20030);
  });

  test('a person is not asked about an activity that has no window left to query', async () => {
    const { asked, options } = spy();
    const result = await evaluateFewShot(
      ramps((person, activity) => (person === 2 && activity === 1 ? 60 : 100)),
      protocol,
      options,
    );
    expect(asked[0].candidates.map(({ name }) => name)).toEqual(['walk', '10']);
    expect(result.activities.map(({ queries }) => queries)).toEqual([4, 2, 4]);
  });

  test('with a space, shown candidates carry their meanings', async () => {
    const { asked, options } = spy({ addsBy: ['name', 'examples'] });
    const space = buildAttributeSpace(
      Object.fromEntries(NAMES.map((name, i) => [name, { pace: i / 2 }])),
    );
    await evaluateFewShot(ramps(), protocol, { ...options, space });
    expect(asked[0].candidates.map(({ meaning }) => rowAt(meaning.vectors, 0)[0])).toEqual([
      0, 0.5, 1,
    ]);
  });
});

describe('the figures', () => {
  test('follow from the answers', async () => {
    // Right, except that any window at 80 goes to the only shown activity when there is just one.
    const answer = (code, candidates) => {
      const shown = candidates.filter((candidate) => candidate.shown);
      return shown.length === 1 && code % 1000 === 80 ? shown[0].name : activityOf(code);
    };
    const result = await evaluateFewShot(ramps(), protocol, {
      ...spy({ answer }).options,
      shots: [1],
    });
    expect(result).toMatchObject({
      task: 'few-shot',
      shots: 2,
      newActivityF1: 1,
      macroF1: 1,
      othersAccuracyBefore: 1,
      othersAccuracyAfter: 0.5,
      guessing: { macroF1: 1 / 3 },
      testSubjects: ['cy', 'di'],
      confusion: {
        labels: NAMES,
        counts: [
          [4, 0, 0],
          [0, 4, 0],
          [0, 0, 4],
        ],
      },
    });
    expect(result.onlyNewF1).toBeCloseTo(2 / 3, 12);
    expect(result.byShots.map(({ shots }) => shots)).toEqual([1, 2]);
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);
  });

  test('of fixed-length support sets are 0 for the set that lacks the activity', async () => {
    // "10" is taken for "walk" at 80 whenever "walk" is in the set.
    const answer = (code, candidates) =>
      code % 10_000 === 2080 && candidates.some(({ name }) => name === 'walk')
        ? 'walk'
        : activityOf(code);
    const rows = await evaluateSupportSets(ramps(), protocol, spy({ answer }).options);
    expect(rows[2]).toEqual({
      label: '10',
      variableLength: 0.5,
      fixedLength: {
        min: 0,
        max: 1,
        mean: 0.5,
        median: 0.5,
        sets: [
          { without: 'walk', accuracy: 1 },
          { without: '__proto__', accuracy: 0.5 },
          { without: '10', accuracy: 0 },
        ],
      },
    });
  });

  test.each([
    ['the default pipeline', {}],
    ['nearest neighbor', { features: dctFeatures(), projection: nearestNeighbor() }],
    [
      'the matching network',
      { features: dctFeatures(), projection: matchingNetwork({ units: 64, epochs: 2 }) },
    ],
  ])('are high for %s on simulated activities', async (_, options) => {
    const names = ['walking', 'jogging', 'typing', 'brushing teeth'];
    const plan = names.map((activity) => ({ activity, seconds: 24 }));
    const recordings = PEOPLE.map((subject) => simulateRecording(plan, { subject }));
    const activities = Object.fromEntries(names.map((name) => [name, name]));
    const result = await evaluateFewShot(
      recordings,
      { ...protocol, rateHz: 50, activities },
      options,
    );
    expect(result.newActivityF1).toBeGreaterThan(0.9);
  });
});

describe('it refuses', () => {
  test('more shots than are reserved', async () => {
    await expect(evaluateFewShot(ramps(), protocol, { shots: [4] })).rejects.toThrow(
      /shots.*from 1 to 3, but is 4/,
    );
  });

  test('a projection that does not learn by examples', async () => {
    await expect(
      evaluateFewShot(ramps(), protocol, spy({ addsBy: ['name'] }).options),
    ).rejects.toMatchObject({ code: 'unsupported' });
  });

  test('recordings that end before the first query', async () => {
    await expect(
      evaluateFewShot(
        ramps(() => 60),
        protocol,
        spy().options,
      ),
    ).rejects.toThrow(/Lower reservedWindows/);
  });

  test('a single activity, which leaves none to train on', async () => {
    await expect(
      evaluateFewShot(ramps(), { ...protocol, activities: { a: 'walk' } }, spy().options),
    ).rejects.toThrow(/no window to train on/);
  });
});
