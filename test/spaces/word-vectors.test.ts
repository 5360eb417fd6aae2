import { afterEach, describe, expect, test } from 'vitest';
import { rowAt } from '../../src/numeric/rows.js';
import { forceBackend } from '../../src/numeric/workspace.js';
import { createWordVectors } from '../../src/spaces/index.js';
import { randomRows } from '../support/rows.js';

afterEach(() => forceBackend());

function nearestByBruteForce({ words, vectors }, query, k) {
  const score = (row) => row.reduce((sum, x, i) => sum + x * query[i], 0) / Math.hypot(...row);
  return words
    .map((word, r) => ({ word, score: score(rowAt(vectors, r)) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, k)
    .map(({ word }) => word);
}

describe.each(['simd', 'plain'])('nearest words on the %s backend', (backend) => {
  test.each([
    [2, 0],
    [33, 0],
    [1000, 0],
    // Rows that all point nearly one way differ by less than 8 bits can tell.
    [50, 300],
    [1000, 300],
  ])('are exact in %i dimensions around %i', (columns, offset) => {
    forceBackend(backend);
    const rows = randomRows(400, columns, 1);
    rows.data = rows.data.map((x, i) => (x + offset) * 10 ** ((Math.floor(i / columns) % 7) - 3));
    const vectors = createWordVectors(
      Array.from({ length: 400 }, (_, i) => `w${i}`),
      rows,
    );
    for (const [row, k] of [
      [3, 1],
      [7, 10],
      [399, 150],
    ]) {
      const query = rowAt(rows, row);
      const found = vectors.nearest(query, k).map(({ word }) => word);
      expect(found).toEqual(nearestByBruteForce(vectors, query, k));
    }
  });
});

test('the nearest word is found when all point away from the query', () => {
  const rows = Array.from({ length: 70 }, (_, i) => [-1, 1 - i / 70]);
  const vectors = createWordVectors([...rows.keys()].map(String), rows);
  expect(vectors.nearest(Float32Array.of(1, 0), 1)[0].word).toBe('0');
});

const small = createWordVectors(
  ['__proto__', 'twin', 'zero', 'far', 'triplet'],
  [
    [1, 0],
    [2, 0],
    [0, 0],
    [-1, 0],
    [3, 0],
  ],
);

test('a word is not its own neighbor, ties keep their order, and a zero vector is near nothing', () => {
  expect(small.nearest('twin', 99)).toEqual([
    { word: '__proto__', similarity: 1 },
    { word: 'triplet', similarity: 1 },
    { word: 'zero', similarity: 0 },
    { word: 'far', similarity: -1 },
  ]);
  expect(small.nearest('zero', 1)).toEqual([{ word: '__proto__', similarity: 0 }]);
  expect(small.nearest('twin', 0)).toEqual([]);
});

test('only its own words have vectors', () => {
  expect(small.get('__proto__')).toEqual(Float32Array.of(1, 0));
  expect(small.get('constructor')).toBeUndefined();
  expect(() => small.nearest('twim', 1)).toThrow('No word vector for "twim". Did you mean "twin"?');
  expect(() => small.nearest(Float32Array.of(1), 1)).toThrow('2 finite numbers');
});

test('the id follows the words and the values, unless one is given', () => {
  const id = (words, value, options) => createWordVectors(words, [[value], [2]], options).id;
  expect(id(['a', 'bc'], 1)).toBe(id(['a', 'bc'], 1));
  expect(id(['a', 'bc'], 1)).not.toBe(id(['ab', 'c'], 1));
  expect(id(['a', 'bc'], 1)).not.toBe(id(['a', 'bc'], -1));
  expect(id(['a', 'bc'], 1, { id: 'glove' })).toBe('glove');
});

test.each([
  [['a', 'b'], [[1]], '2 words and 1 rows'],
  [[], [], 'at least one word'],
  [['a', 'a'], [[1], [2]], '"a" is listed twice'],
  [['a', 'b'], [[1], [NaN]], 'The vector of "b" holds NaN'],
])('words %j with rows %j are refused', (words, rows, message) => {
  expect(() => createWordVectors(words, rows)).toThrow(message);
});
