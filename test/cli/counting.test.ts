import { beforeAll, expect, test } from 'vitest';
import { curls, gait, inTurn, recordMotion } from '../support/motion.js';
import { useShell } from './shell.js';

const { succeed, fail, write, read } = useShell();
const lines = (command) =>
  succeed(`${command} --json`)
    .trim()
    .split('\n')
    .map((it) => JSON.parse(it));

function save(name, { times, values }, time: (it: number) => unknown = (it) => it.toFixed(2)) {
  const rows = Array.from(times, (it: number, i) => [
    time(it),
    ...values.subarray(3 * i, 3 * i + 3),
  ]);
  write(name, ['time,acc_x (m/s2),acc_y (m/s2),acc_z (m/s2)', ...rows].join('\n'));
}

beforeAll(() => {
  save('set.csv', recordMotion(20, curls(inTurn(1, Array(7).fill(2.5)))));
  save('workout.csv', recordMotion(70, curls(inTurn(20, Array(9).fill(2.5)))));
  // A local time with no zone, a minute before the midnight that ends a day of 23 hours.
  const start = Date.parse('2024-03-31T23:59Z') / 1000;
  const local = (time) => new Date(1000 * time).toISOString().slice(0, -1);
  save('walk.csv', recordMotion(120, gait(110), { start }), local);
});

test('count gives a line for each file, and takes an example', () => {
  const [set, workout] = lines('count set.csv workout.csv');
  expect([set.file, set.count, set.times.length, workout.count]).toEqual(['set.csv', 7, 7, 9]);
  expect(lines('count workout.csv --example set.csv --example-count 14')[0].count).toBe(18);
  expect(lines('count walk.csv --steps')[0].count).toBeCloseTo(220, -0.8);
  expect(fail('count set.csv --example set.csv')).toContain('--example-count');
});

test('a set that is enrolled with its count is counted so in a timeline', () => {
  succeed('enroll gym.har curl set.csv --placement wrist --no-activities --count 14');
  const sets = lines('classify workout.csv --model gym.har --timeline').filter((it) => it.label);
  expect(sets).toMatchObject([{ label: 'curl', count: 18 }]);
});

test('summarize takes the zone that a file states', () => {
  const stamp = (time) => new Date(1000 * time).toISOString().replace('Z', '+09:00');
  save(
    'tokyo.csv',
    recordMotion(20, gait(110), { start: Date.parse('2024-05-02T01:00Z') / 1000 }),
    stamp,
  );
  expect(lines('summarize tokyo.csv')).toMatchObject([{ date: '2024-05-02', timeZone: '+09:00' }]);
});

test("summarize divides a file's local time at its own midnight, and writes CSV and a page", () => {
  const days = lines('summarize walk.csv --time-zone Europe/Berlin --report days.html');
  expect(days.map(({ date, start, end }) => [date, (end - start) / 3600])).toEqual([
    ['2024-03-31', 23],
    ['2024-04-01', 24],
  ]);
  expect(days.map(({ wornSeconds }) => Math.round(wornSeconds))).toEqual([60, 60]);
  expect(read('days.html')).toContain('<svg');
  expect(succeed('summarize walk.csv set.csv --csv')).toMatch(
    /^file,date,worn \(min\),.*\nwalk.csv,2024-03-31,.*\nwalk.csv,.*\nset.csv,day 1,/,
  );
  expect(fail('summarize walk.csv --report set.csv')).toContain('set.csv');
});
