import { describe, expect, test } from 'vitest';
import { readLabelledData } from '../../src/node/labelled-data.js';
import { csv, PLAIN_HEADER } from '../support/csv.js';
import { folderOf } from '../support/folder.js';

/** Each recording as `activity:subject`. */
async function read(...paths) {
  const folder = folderOf(Object.fromEntries(paths.map((path) => [path, csv(PLAIN_HEADER)])));
  const recordings = await readLabelledData(folder);
  return recordings.map(({ stretches, subject }) => `${stretches[0].label}:${subject}`).sort();
}

test('<activity>/<subject>/<trial>.csv does not make activities of people', async () => {
  expect(await read('walking/ann/1.csv', 'sitting/bo/1.csv')).toEqual([
    'sitting:bo',
    'walking:ann',
  ]);
  expect(await read('zig/user1/a.csv', 'zag/user2/a.csv')).toEqual(['zag:user2', 'zig:user1']);
});

test('<subject>/<activity>.csv is refused, with the layout that is expected', async () => {
  for (const paths of [
    ['ann/walking.csv', 'ann/sitting.csv', 'bo/walking.csv'],
    ['subject_1/zig.csv', 'subject_2/zag.csv'],
  ]) {
    await expect(read(...paths)).rejects.toThrow('<activity>/<subject>.csv');
  }
});

test('folders of any other name are activities, also below a split', async () => {
  expect(await read('zig/ann.csv', 'zag/rest.csv')).toEqual(['zag:rest', 'zig:ann']);
  expect(await read('train/zig/ann.csv', 'test/zag/bo.csv')).toEqual(['zag:bo', 'zig:ann']);
});

test('an export in a folder named after its activity has that label, and no subject', async () => {
  expect(await read('zig/Accelerometer.csv', 'zag/Accelerometer.csv')).toEqual([
    'zag:undefined',
    'zig:undefined',
  ]);
});

describe('the people in file names', () => {
  /** The distinct subjects when each name is in two activities' folders. */
  async function people(names, options = {}) {
    const paths = ['walk', 'zig'].flatMap((folder) =>
      names.split(' ').map((name) => `${folder}/${name.replace('@', folder)}.csv`),
    );
    const folder = folderOf(Object.fromEntries(paths.map((path) => [path, csv(PLAIN_HEADER)])));
    return [...new Set((await readLabelledData(folder, options)).map((it) => it.subject))].sort();
  }

  test.each([
    ['ana bo anne-marie', 'ana anne-marie bo'],
    ['ana_1 ana_2 bo_park bo_@', 'ana bo'],
    ['s01_1 s01_2 s02_1', 's01 s02'],
    ['s105_20190111-131319 s105_20190111-133707 s132_20181221-160004', 's105 s132'],
    ['subject_01_left subject_02_right', 'subject_01 subject_02'],
    ['p003 p004 person101', 'p003 p004 person101'],
    ['026 027', '026 027'],
    ['1_1 1_2 2_1', '1 2'],
    ['HC01_1 HC01_2 PD01_1', 'HC01 PD01'],
  ])('%s are %s', async (names, expected) => {
    expect((await people(names)).join(' ')).toBe(expected);
  });

  test.each([
    ['p003-0432 p003-0433 p004-0434', '^[^-]+', 'p003 p004'],
    ['ana1 ana2 bo1', /^[a-z]+/, 'ana bo'],
    ['ana ana2 bo', '^[a-z]+', 'ana bo'],
    ['ana-park ana-home bo-park', '^[a-z]+', 'ana bo'],
    ['ana-@ bo-@', '^[a-z]+', 'ana bo'],
    ['trial1_ana trial2_ana trial1_bo', '_(.+)', 'ana bo'],
    ['trial_1_ana trial_1_bo', '[a-z]+$', 'ana bo'],
    ['s1_ana s2_ana s1_bo', '_(.+)', 'ana bo'],
    ['01_ana 02_ana 03_bo', '_(.+)', 'ana bo'],
    ['left_ana right_ana left_bo', '_(.+)', 'ana bo'],
    ['gym_ana home_ana gym_bo', '_(.+)', 'ana bo'],
    ['a_ana b_ana a_bo', '_(.+)', 'ana bo'],
    ['run_ana jog_ana run_bo', '_(.+)', 'ana bo'],
    ['@_ana @_bo', '_(.+)', 'ana bo'],
    ['2024-01-05_ana 2024-01-06_bo', '_(.+)', 'ana bo'],
    ['1 2 3', '.+', '1 2 3'],
  ])('%s tell nobody, until a pattern does', async (names, subject, expected) => {
    const warnings = [];
    expect(await people(names, { onWarning: (text) => warnings.push(text) })).toEqual([undefined]);
    expect(warnings).toEqual([expect.stringContaining('the subject option')]);
    expect((await people(names, { subject })).join(' ')).toBe(expected);
  });

  test('a pattern with a slash sees the folders', async () => {
    expect(await people('1 2', { subject: '([^/]+)/\\d$' })).toEqual(['walk', 'zig']);
  });

  test('a pattern that is malformed, or misses a file, is refused', async () => {
    await expect(people('ana', { subject: '(' })).rejects.toMatchObject({ option: 'subject' });
    await expect(people('ana 7', { subject: '[a-z]+' })).rejects.toThrow('no person in "7"');
  });

  test('a subject column is believed whatever the name', async () => {
    const text = csv(`subject,${PLAIN_HEADER}`, (i, axes) => `ana1,${i / 50},${axes}`);
    const [{ subject }] = await readLabelledData(folderOf({ 'walk/ana1.csv': text }));
    expect(subject).toBe('ana1');
  });
});
