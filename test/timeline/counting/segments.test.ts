import { describe, expect, test } from 'vitest';
import {
  loadCounts,
  scoreWorkouts,
  teach,
  workoutPairs,
} from '../../../bench/accuracy/counting.js';
import { ACTIVITY_ATTRIBUTES, loadActivitySpace } from '../../../src/english/index.js';
import { loadRecognizer, simulateRecording } from '../../../src/index.js';
import { loadPretrained } from '../../../src/pretrained/index.js';
import { LEXICON } from '../../../src/recognizer/rhythms.js';
import { sliceSamples } from '../../../src/signal/crop.js';
import { curls, gait, hanging, inTurn, recordMotion } from '../../support/motion.js';
import { describeWithData } from '../../support/real-data.js';

const blank = await loadPretrained('wrist', []);
const shown = recordMotion(20, curls(inTurn(0, Array(8).fill(2.5))));
const taught = blank.withExamples('curl', shown);
const spans = inTurn(31, [...Array(7).fill(2.4), -33, ...Array(12).fill(2.6)]);
const workout = recordMotion(140, curls(spans));
const setsOf = ({ segments }) => segments.filter(({ label }) => label !== null);

describe('sets', () => {
  test.each([5, 1])(
    'each is a segment from its first repetition to its last, at a step of %d s',
    (step) => {
      const timeline = taught.withStep(step).timeline(workout);
      const sets = setsOf(timeline);
      expect(sets.map(({ count }) => count)).toEqual([7, 12]);
      const edges = sets.flatMap(({ start, end }) => [start, end]);
      [31, 47.8, 80.8, 112].forEach((time, i) => expect(Math.abs(edges[i] - time)).toBeLessThan(1));
      for (const { cadence, durationSeconds, count } of sets)
        expect((cadence * durationSeconds) / 60).toBeCloseTo(count, -0.3);
      expect(timeline.repetitions).toHaveLength(19);
      expect(timeline.steps).toEqual([]);
      timeline.segments
        .slice(1)
        .forEach(({ start }, i) => expect(start).toBe(timeline.segments[i].end));
    },
  );

  test.each([1, 5])('a walk after a refused moment is no set, at a step of %d s', (step) => {
    const swing = simulateRecording([{ activity: 'kettlebell swing', seconds: 15 }]);
    const recognizer = blank.withActivities(['walking']).withExamples('swing', swing);
    const outing = simulateRecording([
      { activity: 'walking', seconds: 20 },
      { activity: 'walking upstairs', seconds: 6 },
      { activity: 'walking', seconds: 30 },
    ]);
    const { segments } = recognizer.withStep(step).timeline(outing, { typicalSeconds: 1 });
    expect(segments.map(({ label }) => label)).toEqual(['walking', null, 'walking']);
  });

  test('live, the count rises during a set, and the segments equal those of the recording', () => {
    const session = taught.withStep(1).live(workout);
    const updates = Array.from({ length: 140 }, (_, s) =>
      session.pushChunk(sliceSamples(workout, 50 * s, 50 * s + 50)),
    );
    expect(updates[99].current).toMatchObject({ label: 'curl', count: 7, unit: 'repetitions' });
    updates.push(session.end());
    const { segments, repetitions } = taught.withStep(1).timeline(workout);
    expect(updates.flatMap((it) => it.segments)).toEqual(segments);
    expect(updates.flatMap((it) => it.repetitions)).toEqual(repetitions);
  });

  test('live, the count keeps up through a long set', () => {
    const long = recordMotion(330, curls(inTurn(10, Array(128).fill(2.5))));
    const session = taught.withStep(1).live(long);
    for (let s = 0; s < 330; s++) {
      const { current } = session.pushChunk(sliceSamples(long, 50 * s, 50 * s + 50));
      if (s > 25) expect(Math.abs(current.count - (s - 10) / 2.5)).toBeLessThanOrEqual(1);
    }
  });

  test('without guesses there is no current segment, and the rest is the same', () => {
    const [update, plain] = [{}, { current: false }].map((options) =>
      taught.live(workout, options).pushChunk(workout),
    );
    expect(update.current).toBeDefined();
    expect(plain).toEqual({ ...update, current: undefined });
  });

  test('a set longer than a block is one segment, and loses no repetition', () => {
    const long = recordMotion(520, curls(inTurn(10, Array(200).fill(2.5))));
    expect(setsOf(taught.timeline(long)).map(({ count }) => count)).toEqual([200]);
  });

  test("an example's count settles what one repetition is, also after saving", () => {
    const alternating = loadRecognizer(blank.withExamples('curl', shown, { count: 16 }).save());
    expect(setsOf(alternating.timeline(workout)).map(({ count }) => count)).toEqual([14, 24]);
    expect(() => blank.withExamples('rest', recordMotion(20, hanging), { count: 5 })).toThrow(
      'no movement repeats',
    );
  });

  test('with refusal off, no time goes to none', () => {
    expect(
      taught
        .withRefusal(false)
        .timeline(workout)
        .totals.map(({ label }) => label),
    ).toEqual(['curl']);
  });
});

describe('steps', () => {
  const jog = recordMotion(60, gait(163, { bounce: 8, swing: 9 }));
  const only = async (name) => (await loadPretrained('wrist', [name])).withRefusal(false);

  test("a gait's count and cadence are of steps", async () => {
    const { segments, steps, repetitions } = (await only('jogging')).timeline(jog);
    expect(segments).toMatchObject([{ count: steps.length, unit: 'steps', cadence: 163 }]);
    expect(Math.abs(steps.length - 163)).toBeLessThanOrEqual(2);
    expect(repetitions).toEqual([]);
  });

  test('the same rhythm has none when it is recognized as clapping', async () => {
    expect((await only('clapping')).timeline(jog).steps).toEqual([]);
  });

  test('jumping jacks are repetitions, though they jolt like steps', async () => {
    const jacks = recordMotion(30, gait(120, { bounce: 8, swing: 9 }));
    const { segments, steps } = (await only('jumping jacks')).timeline(jacks);
    expect(segments).toMatchObject([{ unit: 'repetitions' }]);
    expect(steps).toEqual([]);
  });

  test('windows with time between them give a cadence but no count', async () => {
    const [segment] = (await only('jogging')).withStep(12).timeline(jog).segments;
    expect(segment.count).toBeNull();
    expect(Math.abs(segment.cadence - 163)).toBeLessThan(4);
  });

  test("the lexicon's attributes are where counting looks for them", async () => {
    expect((await loadActivitySpace({ text: false })).id).toBe(LEXICON.id);
    const names = Object.keys(ACTIVITY_ATTRIBUTES);
    expect([names[LEXICON.periodicity], names[LEXICON.stepping]]).toEqual([
      'periodicity',
      'stepping',
    ]);
  });
});

describeWithData('workouts', () => {
  test("taught on one day, eight people's sets are found and counted on another", async () => {
    const pairs = workoutPairs(await loadCounts('ulift-wrist', /^s[1-4]/)).slice(0, 8);
    const { f1, withinOne } = scoreWorkouts(
      pairs.map(({ shown, done }) => ({
        done,
        ...teach(blank, shown).timeline(done[0].recording),
      })),
    );
    expect(f1).toBeGreaterThan(0.85);
    expect(withinOne).toBeGreaterThan(0.9);
  });
});
