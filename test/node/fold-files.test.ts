import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exportFolds, scorePredictions } from 'zeroshot-har';
import { readPredictions, writeFeatures, writeFolds } from '../../src/node/fold-files.js';
import { levelOptions, people, supervised, zeroShot } from '../evaluation/small-world.js';
import { folderOf } from '../support/folder.js';

const { space, features } = levelOptions();
const lines = (folder, name) => readFileSync(join(folder, name), 'utf8').trimEnd().split('\n');

test('each fold is written as its training rows, its test rows and its activities', async () => {
  const folder = join(folderOf({}), 'new');
  await writeFolds(folder, await exportFolds(people(), zeroShot, { space, features }));
  const train = lines(folder, 'fold-1-train.csv');
  expect(train).toHaveLength(41);
  expect(train.slice(0, 2)).toEqual(['subject,label,feature_1', 'ann,sit,0.25']);
  expect(lines(folder, 'fold-2-test.csv').at(-1)).toBe('cy,stand,11');
  expect(lines(folder, 'fold-1-activities.csv').map((line) => line.slice(0, 13))).toEqual([
    'activity,seen',
    'sit,1,0,0',
    'stand,1,0,0.1',
    'walk,0,1,0.20',
    'jog,0,1,0.300',
  ]);
});

test('features do not replace a recording', async () => {
  const folder = folderOf({ 'ann.csv': 'subject,label,x\nann,sit,1\n' });
  const [{ train }] = await exportFolds(people(), supervised, { features });
  await expect(writeFeatures(join(folder, 'ann.csv'), train)).rejects.toThrow('ann.csv');
  expect(lines(folder, 'ann.csv')).toHaveLength(2);
});

test('a name like a formula stays text, and is understood when it comes back', async () => {
  const protocol = { ...supervised, activities: { sit: '=sit', jog: 'jog, fast' } };
  const folds = await exportFolds(people(), protocol, { features });
  const folder = folderOf({});
  await writeFolds(folder, folds);
  const [, ...rows] = lines(folder, 'fold-1-test.csv');
  expect(rows[0]).toBe("cy,'=sit,1");
  rows[0] = 'cy,,1';
  writeFileSync(
    join(folder, 'fold-1-predictions.csv'),
    `\ufeffa,prediction,b\r\n${rows.join('\r\n')}\r\n`,
  );
  expect(scorePredictions(folds, await readPredictions(folder, folds)).accuracy).toBe(19 / 20);
});

test('columns of scores are matched to the candidates by name', async () => {
  const protocol = { ...supervised, activities: { sit: 'sit', jog: 'jog' } };
  const folds = await exportFolds(people(), protocol, { features });
  const read = (text) => readPredictions(folderOf({ 'fold-1-predictions.csv': text }), folds);
  expect(await read(',jog,sit\n0,-inf,1e-1\n')).toEqual([[[0.1, -Infinity]]]);
  await expect(read('jog,sit\n1,2\n3,\n')).rejects.toThrow('row 3: expected a score');
  await expect(read('label\nsit\n')).rejects.toThrow('expected a column "prediction"');
  await expect(read('prediction\n"sit\n')).rejects.toThrow('no valid CSV');
});
