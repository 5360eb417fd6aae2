import { describe, expect, test } from 'vitest';
import { rowAt } from '../../src/numeric/rows.js';
import {
  buildExpandedSpace,
  buildWordSpace,
  createWordVectors,
  rebuildWordSpace,
} from '../../src/spaces/index.js';

const table = {
  walk: [8, 0, 0, 0],
  Walk: [8, 0.1, 0, 0],
  jog: [8, 1, 0, 0],
  walking: [8, 2, 0, 0],
  Walking: [8, 2.1, 0, 0],
  stroll: [8, 3, 0, 0],
  hike: [8, 4, 0, 0],
  open: [0, 8, 0, 0],
  door: [0, 8, 1, 0],
  opening: [0, 8, 2, 0],
  close: [0, 8, 3, 0],
  shut: [0, 8, 4, 0],
  stair: [0, 0, 8, 0],
  step: [0, 0, 8, 1],
  up: [0, 0, 0, 8],
  down: [0, 0, 0, -8],
  in: [1, 1, 1, 1],
  TV: [2, 2, 2, -2],
  two: [3, 0, 3, 3],
};
const vectors = createWordVectors(Object.keys(table), Object.values(table));
const values = (meaning) => [...meaning.vectors.data];
const distance = (a, b) => Math.hypot(...a.map((x, i) => x - b[i]));

describe('a word space', () => {
  const space = buildWordSpace(['walk', 'Stair_Up'], vectors);

  test('averages the words of a compound name', () => {
    expect(space.embed('Stair_Up')).toEqual({
      vectors: { rows: 1, columns: 4, data: Float32Array.of(0, 0, 4, 4) },
      terms: ['stair up'],
    });
  });

  test.each([
    ['stairDown', 'stair down'],
    ['up stair', 'up stair'],
    ['walk up the stair', 'walk up stair'],
    ['walk from a door', 'walk door'],
    ['step in', 'step in'],
    ['open tv', 'open TV'],
    ['Open Door 2', 'open door two'],
    ['hiké', 'hike'],
  ])('takes %s to mean "%s"', (name, term) => {
    expect(space.embed(name).terms).toEqual([term]);
  });

  test('refuses an unknown word when it is built, and suggests a spelling', () => {
    expect(() => buildWordSpace(['walk', 'strol up'], vectors)).toThrow(
      expect.objectContaining({
        code: 'unknown-name',
        message: 'No word vector for "strol" in activity "strol up". Did you mean "stroll"?',
      }),
    );
    expect(() => space.embed('opendoor')).toThrow('Did you mean "open door"?');
  });

  test.each(['', ' - ', '__proto__', 'constructor', '10', undefined])(
    'has no meaning for %j',
    (name) => {
      expect(() => space.embed(name)).toThrow(expect.objectContaining({ code: 'unknown-name' }));
    },
  );

  test('refuses a number in place of options, and swapped arguments in a short message', () => {
    expect(() => buildWordSpace(['walk'], vectors, 3)).toThrow('options like { dimensions: ... }');
    expect(() => buildExpandedSpace(['walk'], vectors, 3)).toThrow('but was given 3.');
    expect(() => buildWordSpace(['walk'], vectors, { k: 5 })).toThrow('has no option "k"');
    expect(() => buildExpandedSpace(vectors, ['walk'])).toThrow(/names, .* but is an object\.$/);
    expect(() => buildWordSpace(['walk', 7], vectors)).toThrow(/names, .* but holds 7\.$/);
  });

  test('says what is wrong with its arguments', () => {
    expect(() => buildWordSpace('walk', vectors)).toThrow('activities must be an array of names');
    expect(() => buildWordSpace(['walk'], Promise.resolve(vectors))).toThrow('await loadEnglish');
    expect(() => buildWordSpace(['walk', 'Walk'], vectors, { dimensions: 1 })).toThrow(
      'at least two',
    );
    expect(() => buildWordSpace(['walk', 'jog'], vectors, { dimensions: 3 })).toThrow(
      'from 1 to 2',
    );
  });

  test('is not changed by writing to a meaning', () => {
    space.embed('walk').vectors.data.fill(0);
    expect(values(space.embed('walk'))).toEqual(table.walk);
  });
});

describe('PCA', () => {
  const names = ['walk', 'open door', 'stair up'];
  const full = buildWordSpace(names, vectors);
  const reduced = buildWordSpace(names, vectors, { dimensions: 3 });

  test('to as many dimensions as names keeps their distances', () => {
    expect(reduced.embed('walk').vectors.columns).toBe(3);
    for (const name of names.slice(1)) {
      const [before, after] = [full, reduced].map((space) =>
        distance(values(space.embed('walk')), values(space.embed(name))),
      );
      expect(after).toBeCloseTo(before, 4);
    }
  });

  test('is not fitted again for a later name', () => {
    const before = values(reduced.embed('walk'));
    expect(values(reduced.embed('hike'))).not.toEqual(before);
    expect(values(reduced.embed('walk'))).toEqual(before);
  });

  test('is fitted on the names alone and applied to their expansions', () => {
    const { vectors: rows, terms } = buildExpandedSpace(names, vectors, {
      k: 2,
      dimensions: 3,
    }).embed('open door');
    terms.forEach((term, i) => expect([...rowAt(rows, i)]).toEqual(values(reduced.embed(term))));
    expect(terms).toHaveLength(3);
  });
});

describe('an expanded space', () => {
  const space = buildExpandedSpace(['walk', 'jog', 'open door'], vectors, { k: 2 });

  test('takes inflections, but no word of an activity and no word twice in another case', () => {
    expect(space.embed('walk').terms).toEqual(['walk', 'walking', 'stroll']);
  });

  test('varies only the verb of a compound name', () => {
    const meaning = space.embed('open door');
    expect(meaning.terms).toEqual(['open door', 'opening door', 'close door']);
    expect(values(meaning)).toEqual([0, 8, 0.5, 0, 0, 8, 1.5, 0, 0, 8, 2, 0]);
  });

  test('shows the verb and its neighbors', () => {
    expect(space.expand('door open')).toEqual({
      verb: 'open',
      neighbors: [
        { word: 'opening', similarity: expect.closeTo(8 / Math.hypot(8, 2), 6) },
        { word: 'close', similarity: expect.closeTo(8 / Math.hypot(8, 3), 6) },
      ],
    });
  });

  test('expands a later name without changing the others', () => {
    expect(space.embed('stroll').terms).toEqual(['stroll', 'Walking', 'hike']);
    expect(space.embed('walk').terms).toContain('stroll');
  });

  test('lets the caller choose the verb of some names', () => {
    const pickVerb = (words, name) => (name === 'Stair Up' ? words[1] : undefined);
    const chosen = buildExpandedSpace(['Stair Up', 'open door'], vectors, { k: 1, pickVerb });
    expect(chosen.embed('Stair Up').terms).toEqual(['stair up', 'stair two']);
    expect(chosen.expand('open door').verb).toBe('open');
    expect(() => buildExpandedSpace(['walk'], vectors, { pickVerb: () => 'run' })).toThrow(
      'pickVerb returned "run" for "walk", but must return one of "walk".',
    );
  });

  test.each([-1, 2.5, NaN, '5', 1e9])('refuses k = %j', (k) => {
    expect(() => buildExpandedSpace(['walk'], vectors, { k })).toThrow('k must be a whole number');
  });

  test('says so when the vocabulary is too small for k', () => {
    expect(() => buildExpandedSpace(['walk'], vectors, { k: 17 })).toThrow('only 13 words');
  });

  test('leaves function words and punctuation out of the neighbors', () => {
    const words = ['go', 'You', 'to', ',', "'s", 'walk'];
    const own = createWordVectors(
      words,
      words.map((_, i) => [8, i]),
    );
    expect(buildExpandedSpace(['go'], own, { k: 1 }).embed('go').terms).toEqual(['go', 'walk']);
  });
});

describe('ids', () => {
  const id = (names, options, from = vectors) =>
    buildExpandedSpace(names, from, { k: 0, ...options }).id;

  test('are equal where the coordinates are', () => {
    expect(id(['walk'])).toBe(buildWordSpace(['jog', 'open'], vectors).id);
    expect(id(['walk'], { k: 2 })).toBe(id(['jog'], { k: 2 }));
    expect(id(['walk', 'Stair_Up'], { dimensions: 2 })).toBe(
      id(['stair up', 'WALK'], { dimensions: 2 }),
    );
  });

  test('differ with the vectors, k, the dimensions and the names that a PCA is fitted on', () => {
    const other = createWordVectors(Object.keys(table), Object.values(table).reverse());
    const ids = [
      id(['walk', 'jog']),
      id(['walk', 'jog'], {}, other),
      id(['walk', 'jog'], { k: 1 }),
      id(['walk', 'jog'], { dimensions: 1 }),
      id(['walk', 'jog'], { dimensions: 2 }),
      id(['walk', 'hike'], { dimensions: 2 }),
    ];
    expect(new Set(ids).size).toBe(ids.length);
  });

  test.each([{ k: 0 }, { k: 2 }, { k: 0, dimensions: 2 }, { k: 2, dimensions: 3 }])(
    'rebuild the space with %j',
    (options) => {
      const names = ['walk', 'Open TV', 'jog'];
      const space = buildExpandedSpace(names, vectors, options);
      const rebuilt = rebuildWordSpace(space.id, vectors, [...names, 'shown but unknown']);
      expect(rebuilt.id).toBe(space.id);
      for (const name of [...names, 'hike up'])
        expect(rebuilt.embed(name)).toEqual(space.embed(name));
    },
  );

  test('of other spaces rebuild nothing, and of other vectors or with damage are errors', () => {
    const other = createWordVectors(['walk'], [[1]]);
    const failure = (code) => expect.objectContaining({ code });
    expect(rebuildWordSpace('attributes@1:00', vectors)).toBeUndefined();
    expect(() => rebuildWordSpace(id(['walk']), other)).toThrow(failure('mismatch'));
    expect(() => rebuildWordSpace(id(['walk']).slice(0, -3), vectors)).toThrow(
      failure('model-file'),
    );
  });
});
