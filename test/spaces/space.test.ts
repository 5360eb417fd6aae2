import { expect, test } from 'vitest';
import { loadActivitySpace } from 'zeroshot-har/english';
import { nameWarnings } from '../../src/spaces/space.js';

const space = await loadActivitySpace();
const named = (...names) => names.map((name) => ({ name, meaning: space.embed(name) }));

test('names that the lexicon tells apart give no warning', () => {
  expect(nameWarnings(named('walking', 'walking fast', 'sitting'))).toEqual([]);
});

test('inflections and synonyms of one activity give one warning', () => {
  expect(nameWarnings(named('walk', 'sitting', 'walking', 'ambulating'))).toEqual([
    expect.stringMatching(/^"walk" and "walking" and "ambulating" mean the same/),
  ]);
});

test('a guessed meaning gives a warning', () => {
  expect(nameWarnings(named('walking', 'playing harp'))).toEqual([
    expect.stringMatching(/^"playing harp" .* guessed/),
  ]);
});

test('activities with data of their own do not depend on their names', () => {
  const all = [
    ...named('open door 1', 'open door 2', 'playing harp'),
    { name: 'a' },
    { name: 'b' },
  ];
  expect(nameWarnings(all, () => true)).toEqual([]);
  expect(nameWarnings(all, ({ name }) => name !== 'open door 2')).toHaveLength(1);
});
