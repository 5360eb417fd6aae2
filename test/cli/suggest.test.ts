import { expect, test } from 'vitest';
import { csv, useShell } from './shell.js';

const { json, run, write } = useShell();

test('suggest ranks as many names as were asked for', () => {
  write('claps.csv', csv({ clapping: 15 }));
  const [names] = json('suggest claps.csv --placement wrist -k 3');
  expect(names.map(({ name }) => name)).toEqual([
    'clapping',
    expect.any(String),
    expect.any(String),
  ]);
});

test('--upright tells standing from lying with no walk, and must be an axis', () => {
  write('still.csv', csv({ standing: 10 }, { placement: 'body' }));
  const line = 'classify still.csv --placement body --activities standing,lying --no-refusal';
  const labels = ['x', '-y'].map((axis) => json(`${line} --upright ${axis}`)[0].label);
  expect(labels).toEqual(['standing', 'lying']);
  expect(run(`${line} --upright up`).stderr).toContain('-z');
});
