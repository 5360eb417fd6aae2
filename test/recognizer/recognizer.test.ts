import { describe, expect, test } from 'vitest';
import { cropRecording, loadRecognizer, nearestNeighbor, ridge, toRows, train } from 'zeroshot-har';
import { loadActivitySpace } from 'zeroshot-har/english';
import { errorOf, people, session } from '../support/simulated.js';

const ACTIVITIES = ['walking', 'jogging', 'resting', 'typing', 'walking upstairs', 'clapping'];
const recordings = people(ACTIVITIES);
const space = await loadActivitySpace({ text: false });
const trained = await train(recordings, { space });
const mixed = session(ACTIVITIES, 10);
const labelsOf = (recognizer, activity) =>
  new Set(recognizer.classify(session([activity], 20, { seed: 9 })).map(({ label }) => label));

/** A recognizer whose model gives fixed scores, and records the candidates that it is bound to. */
async function scripted(logits, novelty, extra = {}) {
  const bound = [];
  const scorer = (candidates) => {
    bound.push(candidates);
    return ({ rows }) => ({
      logits: toRows(new Array(rows).fill(logits)),
      novelty: novelty === undefined ? undefined : new Float32Array(rows).fill(novelty),
    });
  };
  const model = { kind: 'test/scripted@1', save: () => null, scorer, noveltyLimit: 2, ...extra };
  const projection = { addsBy: ['name', 'examples'], shownOverlap: 4, fit: () => model };
  const recognizer = await train([session(['walking', 'resting'], 10)], { space, projection });
  return { recognizer, bound };
}

describe('a prediction', () => {
  test('holds the softmax of the logits', async () => {
    const { recognizer } = await scripted([1000, 1001], 1);
    const [low, high] = [1 / (1 + Math.E), Math.E / (1 + Math.E)].map((it) =>
      expect.closeTo(it, 9),
    );
    expect(recognizer.classify(mixed)[1]).toEqual({
      start: 5,
      end: 10,
      label: 'resting',
      confidence: high,
      scores: { walking: low, resting: high },
      novelty: 1,
    });
  });

  test("has no label past the model's novelty limit, unless that is turned off or moved", async () => {
    const { recognizer } = await scripted([1, 0], 3);
    const labels = [true, false, 2.5, 3.5].map(
      (refusal) => recognizer.withRefusal(refusal).classify(mixed)[0].label,
    );
    expect(labels).toEqual([null, 'walking', null, 'walking']);
    expect(recognizer.classify(mixed)[0].label).toBeNull();
  });

  test('is an error when a model breaks its contract', async () => {
    const failure = async (...script) => (await scripted(...script)).recognizer.withRefusal(1);
    expect(errorOf((await failure([0, NaN], 0)).classify.bind(null, mixed)).message).toMatch(
      /scored "resting" as NaN/,
    );
    expect(errorOf((await failure([0], 0)).classify.bind(null, mixed)).message).toMatch(
      /against 2 candidates/,
    );
    expect(errorOf((await failure([0, 1])).classify.bind(null, mixed)).code).toBe('unsupported');
  });

  test('is not made of a recording shorter than a window', () => {
    expect(trained.classify(cropRecording(mixed, 0, 4.5))).toEqual([]);
    expect(trained.classify(cropRecording(mixed, 0, 0))).toEqual([]);
  });

  test('comes as often as withStep asks', () => {
    const starts = trained.withStep(2).classify(cropRecording(mixed, 0, 10));
    expect(starts.map(({ start }) => start)).toEqual([0, 2, 4]);
  });

  test('keeps a pace that is no whole number of samples, live and after saving', () => {
    const paced = trained.withStep(0.5);
    const predictions = paced.classify(mixed);
    expect(paced.window.stepSeconds).toBe(0.5);
    expect(predictions).toHaveLength(111);
    predictions.forEach(({ start }, i) => expect(Math.abs(start - i / 2)).toBeLessThan(0.021));
    expect(loadRecognizer(paced.save()).classify(mixed)).toEqual(predictions);
    const live = paced.live(mixed);
    const pushed = Array.from(mixed.times).flatMap(
      (time, i) => live.push(time, mixed.values.subarray(3 * i, 3 * i + 3)).predictions,
    );
    expect([...pushed, ...live.end().predictions]).toEqual(predictions);
  });
});

describe('naming an activity', () => {
  test('gives a new recognizer that finds it, and leaves the old one as it was', () => {
    const before = trained.classify(mixed);
    const named = trained.withActivities(['running', 'sleeping']).withRefusal(false);
    expect(labelsOf(named, 'running')).toEqual(new Set(['running']));
    expect(trained.activities).toEqual(ACTIVITIES);
    expect(trained.classify(mixed)).toEqual(before);
  });

  test('in another spelling keeps what was learned of it', () => {
    const spelled = ACTIVITIES.map((name) => name.toUpperCase().replace(' ', '_'));
    const values = (recognizer) => recognizer.classify(mixed).map((it) => Object.values(it.scores));
    expect(values(trained.withActivities(spelled))).toEqual(values(trained));
    expect(trained.withActivity('Walking').activities).toEqual(['Walking', ...ACTIVITIES.slice(1)]);
  });

  test('that was removed brings the trained one back', () => {
    const again = trained.withoutActivity('clapping').withActivity('clapping');
    expect(again.classify(mixed)).toEqual(trained.classify(mixed));
  });

  test('with a description takes its meaning from the attributes', () => {
    const description = { like: 'jogging', intensity: 10 };
    expect(trained.withActivity('zoomies', { description }).meaningOf('zoomies')).toEqual(
      space.describe('zoomies', description),
    );
    expect(errorOf(() => trained.withActivity('walking', { description })).code).toBe(
      'unsupported',
    );
  });

  test('says why it cannot be done', async () => {
    const spaceless = await train(recordings);
    expect(() => spaceless.withActivity('rowing')).toThrow(/trained without a space.*withExamples/);
    const showOnly = await train(recordings, { space, projection: nearestNeighbor() });
    expect(() => showOnly.withActivity('rowing')).toThrow(/does not learn from names/);
    expect(() => trained.withActivities('rowing')).toThrow(/array of names/);
  });
});

describe('showing an activity', () => {
  const swing = session(['kettlebell swing'], 15);

  test.each(['kettlebell swing', '__proto__', 'constructor', '10', '', '🏋', '=SUM(A1)'])(
    'teaches it under the name %j',
    (name) => {
      const taught = trained.withExamples(name, swing);
      expect(labelsOf(taught, 'kettlebell swing')).toEqual(new Set([name]));
      const { scores, confidence } = taught.classify(swing)[0];
      expect(Object.keys(scores).sort()).toEqual([...ACTIVITIES, name].sort());
      expect(confidence).toBeGreaterThan(0.9);
      expect(confidence).toBeLessThan(scores[name]);
    },
  );

  test('keeps names apart that differ only in case or signs', () => {
    const names = ['a1', 'A1', 'walking +', 'walking -'];
    const taught = names.reduce((it, name) => it.withExamples(name, swing), trained);
    expect(taught.activities).toEqual([...ACTIVITIES, ...names]);
  });

  test('cuts overlapping windows, adds to earlier ones and keeps a known meaning', async () => {
    const { recognizer, bound } = await scripted([0, 0], 0);
    const refined = recognizer
      .withExamples('walking', swing)
      .withExamples('Walking', [swing, swing]);
    expect(refined.activities).toEqual(['walking', 'resting']);
    expect(bound.map(([walking]) => walking.shown?.rows)).toEqual([undefined, 9, 27]);
    expect(refined.meaningOf('walking')).toEqual(space.embed('walking'));
  });

  test('uses only the stretches with its name, if there are any', async () => {
    const { recognizer, bound } = await scripted([0, 0], 0);
    recognizer.withExamples('typing', mixed);
    expect(bound.at(-1)[2].shown.rows).toBe(5);
  });

  test('is undone by removing it', () => {
    const undone = trained.withExamples('swing', swing).withoutActivity('swing');
    expect(undone.classify(mixed)).toEqual(trained.classify(mixed));
    expect(errorOf(() => undone.withoutActivity('swing')).code).toBe('unknown-name');
  });

  test('can replace every trained activity', () => {
    const blank = trained.withActivities([]);
    expect(() => blank.classify(mixed)).toThrow(/no activities/);
    expect(labelsOf(blank.withExamples('swing', swing), 'kettlebell swing')).toContain('swing');
  });

  test('needs one whole window, and a model that learns from examples', async () => {
    expect(() => trained.withExamples('swing', session(['waving'], 3))).toThrow(
      /shorter than one window: 5 s are needed, but it lasts 3 s/,
    );
    const nameOnly = await train(recordings, { space, projection: ridge() });
    expect(errorOf(() => nameOnly.withExamples('swing', swing)).code).toBe('unsupported');
  });
});

describe('adapting to a wearer', () => {
  test('gives the model every window of the recordings', async () => {
    const seen = [];
    const adapt = function (unlabelled) {
      seen.push(unlabelled.rows);
      return { ...this, noveltyLimit: 9 };
    };
    const { recognizer } = await scripted([1, 0], 3, { adapt });
    expect(recognizer.adaptTo([mixed, mixed]).classify(mixed)[0].label).toBe('walking');
    expect(seen).toEqual([24]);
  });

  test('is a clear error for a model that cannot', async () => {
    const { recognizer } = await scripted([1, 0], 3);
    expect(errorOf(() => recognizer.adaptTo(mixed)).code).toBe('unsupported');
    expect(errorOf(() => recognizer.advise(['rowing'])).code).toBe('unsupported');
  });
});

describe('advice', () => {
  test('ranks the confusions of the names asked about', async () => {
    const confusion = toRows([
      [0.1, 0.8, 0.1, 0],
      [0.8, 0.2, 0, 0],
      [0.1, 0, 0.4, 0.5],
      [0, 0, 0.25, 0.75],
    ]);
    const outlook = () => ({ confusion });
    const { recognizer } = await scripted([0, 0], 0, { outlook });
    expect(recognizer.advise(['hiking', 'rowing'])).toEqual({
      confusions: [
        { activities: ['hiking', 'rowing'], share: 0.375 },
        { activities: ['walking', 'hiking'], share: expect.closeTo(0.1) },
      ],
    });
  });
});

describe('a shown recording with several labels', () => {
  const both = session(['boxing', 'rowing'], 10);

  test('gives only the stretches of that activity, however its name is spelled', () => {
    const [exact, respelled] = ['boxing', 'Boxing'].map((name) =>
      trained
        .withExamples(name, both)
        .classify(both)
        .map(({ scores }) => scores[name]),
    );
    expect(respelled).toEqual(exact);
  });

  test('is an error when none is that activity', () => {
    expect(errorOf(() => trained.withExamples('punching', both)).message).toMatch(
      'is labelled with "boxing", "rowing", but not with "punching"',
    );
  });
});

test('two spellings of one activity in a list are one candidate', () => {
  const names = ['Walking', 'walking', 'walk fast', 'Walk_Fast', 'resting'];
  expect(trained.withActivities(names).activities).toEqual(['Walking', 'walk fast', 'resting']);
});

test('a recording given as a stream is an error that says what a stream is', async () => {
  await expect(trained.stream(mixed).next()).rejects.toThrow('chunks that can be iterated');
});
