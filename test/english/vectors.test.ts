import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadActivitySpace, loadEnglishVectors } from '../../src/english/index.js';
import { paperAttributes } from '../../src/papers/matsuki/tables.js';
import { buildExpandedSpace } from '../../src/spaces/index.js';

const vectors = await loadEnglishVectors();
const listed = (name) =>
  readFileSync(`scripts/english-vectors/${name}`, 'utf8').replace(/#.*/g, '').trim().split(/\s+/);

test('over 40,000 lower-case words in 128 dimensions ship in at most 8 MB', () => {
  expect(vectors.words.length).toBeGreaterThan(40_000);
  expect(vectors.words.filter((word) => !/^[a-z]+$/.test(word))).toEqual([]);
  expect(vectors.vectors).toMatchObject({ rows: vectors.words.length, columns: 128 });
  expect(statSync('assets/english-vectors.js').size).toBeLessThanOrEqual(8_000_000);
});

test('they are loaded once', async () => {
  expect(await loadEnglishVectors()).toBe(vectors);
});

test('the listed activity words are in, and the listed slurs and debris are out', () => {
  const dropped = new Set(listed('dropped-words.txt'));
  const digest = (word) => createHash('sha256').update(word).digest('hex').slice(0, 10);
  expect(listed('kept-words.txt').filter((word) => !vectors.get(word))).toEqual([]);
  expect(vectors.words.filter((word) => dropped.has(digest(word)))).toEqual([]);
  expect(['lol', 'http', 'nbsp', 'teh', 'x', 'que'].filter((word) => vectors.get(word))).toEqual(
    [],
  );
});

test.each([
  ['jog', 'jogging'],
  ['stairs', 'staircase'],
  ['kettlebell', 'dumbbell'],
  ['vacuuming', 'mopping'],
  ['welding', 'welder'],
])('%s has %s among its ten nearest words', (word, neighbor) => {
  expect(vectors.nearest(word, 10).map((found) => found.word)).toContain(neighbor);
});

test.each([
  ['open door', 'open'],
  ['car driving', 'driving'],
  ['Nordic walking', 'walking'],
  ['computer work', 'work'],
  ['stair up', 'stair'],
  ['Toggle Switch', 'toggle'],
  ['Clean Table', 'clean'],
  ['Drink from Cup', 'drink'],
  ['fast walk', 'walk'],
  ['morning run', 'run'],
  ['hand wash', 'wash'],
  ['rope jump', 'jump'],
])('the verb of "%s" is "%s"', (name, verb) => {
  expect(buildExpandedSpace([], vectors, { k: 1 }).expand(name).verb).toBe(verb);
});

test.each(['hasc', 'pamap2', 'opportunity'])(
  'every %s class expands as in the paper',
  (dataset) => {
    const { activities } = paperAttributes(dataset);
    const space = buildExpandedSpace(activities, vectors, { k: 20, dimensions: activities.length });
    for (const name of activities) {
      expect(space.embed(name).vectors).toMatchObject({ rows: 21, columns: activities.length });
      expect(new Set(space.embed(name).terms).size).toBe(21);
    }
  },
);

test('"pour" is expanded as the English verb, and not as the French preposition', () => {
  const { terms } = buildExpandedSpace(['pour water'], vectors, { k: 4 }).embed('pour water');
  expect(terms).toEqual(
    ['pour', 'pouring', 'poured', 'pours', 'spilling'].map((it) => `${it} water`),
  );
});

test('no verb of the papers or the lexicon is replaced by a foreign or a function word', async () => {
  const unfit = 'de la sur pas des en est con para mit the it you to up out so if would just';
  const papers = ['hasc', 'pamap2', 'opportunity'].flatMap((it) => paperAttributes(it).activities);
  const gerunds = (await loadActivitySpace()).activities.join(' ').match(/\w+ing\b/g);
  const verbs = gerunds.flatMap((word) => [word, word.slice(0, -3), `${word.slice(0, -3)}e`]);
  const space = buildExpandedSpace([], vectors, { k: 20 });
  const found = [...papers, ...new Set(verbs.filter((word) => vectors.get(word)))]
    .flatMap((name) => space.expand(name).neighbors)
    .map(({ word }) => word);
  expect(found.length).toBeGreaterThan(9000);
  expect(unfit.split(' ').filter((word) => found.includes(word))).toEqual([]);
}, 30_000);

test('a misspelled word gets the suggestion that was meant', () => {
  expect(() => buildExpandedSpace(['joging uphill'], vectors)).toThrow(
    'No word vector for "joging" in activity "joging uphill". Did you mean "jogging"?',
  );
});
