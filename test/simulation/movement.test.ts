import { expect, test } from 'vitest';
import { simulateRecording, type Movement, type Recording } from 'zeroshot-har';
import { loadActivitySpace } from 'zeroshot-har/english';
import { MOVEMENT_TABLE } from '../../src/simulation/descriptions.js';
import { checkMovement, parseMovements } from '../../src/simulation/movement.js';

const described = parseMovements(MOVEMENT_TABLE);
const PEOPLE = Array.from({ length: 41 }, (_, i) => `p${i}`);

const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1];
const samplesOf = ({ times, values }: Recording) =>
  Array.from(times, (_, i) => [...values.subarray(3 * i, 3 * i + 3)].map((it) => it / 9.80665));
const play = (movement: Movement, subject: string, placement: 'wrist' | 'body' = 'wrist') =>
  samplesOf(
    simulateRecording([{ activity: 'mine', seconds: 10, movement }], {
      subject,
      placement,
      rateHz: 20,
    }),
  );
const degreesFromHanging = ([x, y, z]: number[]) =>
  (Math.atan2(Math.hypot(y, z), x) * 180) / Math.PI;

test('over 200 main names of the lexicon are described, in valid terms', async () => {
  const { activities } = await loadActivitySpace({ text: false });
  expect(described.size).toBeGreaterThan(200);
  expect([...described.keys()].filter((name) => !activities.includes(name))).toEqual([]);
  for (const ways of described.values()) ways.forEach(checkMovement);
});

test.each(['wrist', 'body'] as const)(
  'every description plays at the %s, near 1 g',
  (placement) => {
    for (const activity of described.keys()) {
      const recording = simulateRecording([{ activity, seconds: 6 }], { placement, rateHz: 10 });
      const typical = median(samplesOf(recording).map((sample) => Math.hypot(...sample)));
      expect(typical, activity).toBeGreaterThan(0.5);
      expect(typical, activity).toBeLessThan(6);
    }
  },
);

test('a slow curl sweeps the angles that describe it', () => {
  const angles = PEOPLE.map((it) =>
    play({ seconds: 8, forearm: [30, 140] }, it).map(degreesFromHanging),
  );
  expect(Math.abs(median(angles.map((it) => Math.min(...it))) - 30)).toBeLessThan(12);
  expect(Math.abs(median(angles.map((it) => Math.max(...it))) - 140)).toBeLessThan(12);
});

test('an arm that circles feels its centripetal acceleration along itself', () => {
  const movement = { seconds: 1.5, forearm: [0, 90, 180, 270], reach: 50 };
  const means = PEOPLE.map((it) => play(movement, it).reduce((sum, [x]) => sum + x / 200, 0));
  const expected = (0.5 * ((2 * Math.PI) / 1.5) ** 2) / 9.80665;
  expect(median(means) / expected).toBeGreaterThan(0.75);
  expect(median(means) / expected).toBeLessThan(1.3);
});

test('a planted hand stays still while the body moves', () => {
  const movement = { seconds: 1.2, hips: [0, -30], planted: 1 };
  const swing = (samples: number[][]) => Math.max(...samples.map((it) => Math.hypot(...it))) - 1;
  expect(median(PEOPLE.map((it) => swing(play(movement, it))))).toBeLessThan(0.05);
  expect(median(PEOPLE.map((it) => swing(play(movement, it, 'body'))))).toBeGreaterThan(0.3);
});

test('a take is the same each time, and another person moves otherwise', () => {
  const take = (subject: string) =>
    simulateRecording([{ activity: 'bench press', seconds: 5 }], { subject }).values;
  expect(take('a')).toEqual(take('a'));
  expect(take('a')).not.toEqual(take('b'));
});

test.each([
  [{ elbow: [0, 90] }, /no option "elbow"/],
  [{ seconds: 0 }, /seconds must be/],
  [{ seconds: [1, 2] }, /seconds must be/],
  [{ forearm: [] }, /forearm is an empty list/],
  [{ forearm: [0, NaN] }, /forearm must be/],
])('the movement %j is refused', (movement, message) => {
  expect(() => play(movement as Movement, 'a')).toThrow(message);
});
