import { describe, expect, test } from 'vitest';
import { daysChart, renderDays } from '../../src/index.js';
import { loadPretrained } from '../../src/pretrained/index.js';
import { joinSamples, sliceSamples } from '../../src/signal/crop.js';
import { curls, gait, inTurn, recordMotion } from '../support/motion.js';

const recognizer = (await loadPretrained('wrist', ['walking', 'sleeping'])).withRefusal(false);
const walk = gait(110);
const lying = () => [0.1, 0, 9.81];
const slow = { rateHz: 12.5 };
/** Two minutes of walking, `seconds` of something else, and two more minutes. */
const between = (seconds, at, options?) =>
  recordMotion(seconds + 240, (t) => (t < 120 || t > 120 + seconds ? walk(t) : at(t)), {
    ...slow,
    ...options,
  });
const unworn = ({ unclassified }) => unclassified.filter(({ cause }) => cause === 'not-worn');
const unix = (date) => Date.parse(date) / 1000;

describe('wear', () => {
  test.each([0.03, 0])(
    'two hours on a table, with noise of %d, are not worn and in no total',
    (noise) => {
      const timeline = recognizer.timeline(between(7200, lying, { noise }));
      const [span, ...others] = unworn(timeline);
      expect(others).toEqual([]);
      expect(timeline.segments.map(({ label }) => label)).toEqual(['walking', 'walking']);
      expect(Math.abs(span.start - 120) + Math.abs(span.end - 7320)).toBeLessThanOrEqual(20);
      expect(
        timeline.totals.reduce((sum, { seconds }) => sum + seconds, span.end - span.start),
      ).toBeCloseTo(7440, -1.1);
    },
  );

  test('fifty still minutes, and a sleeper who turns over, keep their label', () => {
    const sleeper = (t) => (Math.floor(t / 2700) % 2 ? [6, 0, 7.8] : lying());
    for (const recording of [between(3000, lying), between(9000, sleeper)]) {
      const timeline = recognizer.timeline(recording);
      expect(unworn(timeline)).toEqual([]);
      expect(timeline.totals[0].label).toBe('sleeping');
    }
  });

  test('a dropout does not hide that a device lay unworn, and the spans stay in order', () => {
    const whole = between(5000, lying);
    const recording = {
      ...whole,
      ...joinSamples([sliceSamples(whole, 0, 30_000), sliceSamples(whole, 30_500, 1e6)]),
    };
    const causes = recognizer.timeline(recording).unclassified.map(({ cause }) => cause);
    expect(causes.filter((cause) => cause !== 'too-short')).toEqual([
      'not-worn',
      'gap',
      'not-worn',
    ]);
  });

  test('live, nothing is under way once the hour is over, and the result is the same', () => {
    const recording = between(4000, lying);
    const session = recognizer.live(recording);
    const updates = Array.from({ length: 71 }, (_, m) =>
      session.pushChunk(sliceSamples(recording, 750 * m, 750 * m + 750)),
    );
    expect([updates[50].current?.label, updates[65].current]).toEqual(['sleeping', undefined]);
    const { segments } = recognizer.timeline(recording);
    expect([...updates, session.end()].flatMap((it) => it.segments)).toEqual(segments);
  });
});

describe('days', () => {
  const walkFrom = (date, seconds = 600) =>
    recordMotion(seconds, walk, { ...slow, start: unix(date) });

  test.each([
    ['Europe/Berlin', '2024-03-30T22:55Z', ['2024-03-30', '2024-03-31'], [24, 23]],
    ['America/New_York', '2024-11-04T04:55Z', ['2024-11-03', '2024-11-04'], [25, 24]],
    ['America/Sao_Paulo', '2018-11-04T02:55Z', ['2018-11-03', '2018-11-04'], [24, 23]],
    ['+05:45', '2024-01-01T18:10Z', ['2024-01-01', '2024-01-02'], [24, 24]],
  ])(
    'a walk across midnight in %s is shared by two days that add up',
    async (timeZone, from, dates, hours) => {
      const days = await recognizer.summarize(walkFrom(from), { timeZone });
      expect(days.map(({ date }) => date)).toEqual(dates);
      days.forEach((day, i) => {
        expect(day.wornSeconds + day.notWornSeconds + day.noDataSeconds).toBeCloseTo(
          3600 * hours[i],
        );
        expect(day.wornSeconds).toBeCloseTo(300, -1.1);
        expect(day.activities[0].seconds).toBeCloseTo(day.wornSeconds);
        expect(day.steps).toBeCloseTo(550, -1.4);
      });
    },
  );

  test('ENMO is that of the time worn', async () => {
    const bounce = gait(110, { bounce: 3, swing: 0 });
    const [day] = await recognizer.summarize(
      recordMotion(4500, (t) => (t < 600 ? bounce(t) : lying()), { rateHz: 25 }),
    );
    expect(day).toMatchObject({ date: 'day 1', timeZone: null, start: 0 });
    expect(day.notWornSeconds).toBeCloseTo(3900, -1.5);
    expect(day.enmoMg / ((1000 * 3) / Math.PI / 9.81)).toBeCloseTo(1, 1);
  });

  test('an empty day is listed, and time that is held twice counts once', async () => {
    const parts = ['2024-05-03T10:00Z', '2024-05-01T10:00Z', '2024-05-01T10:05Z'].map((it) =>
      walkFrom(it),
    );
    const days = await recognizer.summarize({ ...parts[0], ...joinSamples(parts) });
    expect(days.map(({ wornSeconds }) => Math.round(wornSeconds / 60))).toEqual([15, 0, 10]);
    expect(days[1]).toMatchObject({
      date: '2024-05-02',
      noDataSeconds: 86_400,
      steps: null,
      enmoMg: null,
    });
  });

  test('sets and their repetitions are totalled', async () => {
    const set = Array(8).fill(2.5);
    const taught = recognizer
      .withRefusal(true)
      .withExamples('curl', recordMotion(20, curls(inTurn(0, set))));
    const [day] = await taught.summarize(
      recordMotion(130, curls(inTurn(20, [...set, -40, ...set]))),
    );
    expect(day).toMatchObject({
      sets: 2,
      steps: 0,
      activities: [{ sets: 0 }, { sets: 0 }, { sets: 2, repetitions: 16 }],
    });
  });

  test('an unknown zone or option is refused', async () => {
    const recording = walkFrom('2024-05-01', 20);
    await expect(recognizer.summarize(recording, { timeZone: 'Mars/Olympus' })).rejects.toThrow(
      'which time zone',
    );
    await expect(recognizer.summarize(recording, { zone: 'UTC' } as never)).rejects.toThrow(
      'no option "zone"',
    );
  });

  test('the chart goes by the clock on a short day, and names stay text on the page', async () => {
    const days = await recognizer.summarize(walkFrom('2024-03-31T10:00Z'), {
      timeZone: 'Europe/Berlin',
    });
    const noon = 96 + 720 / 2;
    expect(daysChart(days)).toContain(`<path d="M${noon} `);
    expect(renderDays({ '<b>': days })).toContain('<h2>&lt;b&gt;</h2>');
  });
});
