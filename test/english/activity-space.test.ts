import { build } from 'esbuild';
import { describe, expect, test, vi } from 'vitest';
import { loadActivitySpace, loadEnglishVectors } from 'zeroshot-har/english';
import { loadPretrained } from 'zeroshot-har/pretrained';
import { createWordVectors } from '../../src/spaces/word-vectors.js';

vi.mock('../../src/english/vectors.js', { spy: true });

const space = await loadActivitySpace();
const values = (meaning) => [...meaning.vectors.data];

test('a meaning is the attributes from 0 to 1, then a text vector of unit length', async () => {
  const { columns } = (await loadEnglishVectors()).vectors;
  for (const name of space.activities) {
    const meaning = space.embed(name);
    const ratings = Object.values(space.explain(name).attributes);
    expect(meaning).toMatchObject({
      attributeColumns: 25,
      vectors: { rows: 1, columns: 25 + columns },
    });
    expect(values(meaning).slice(0, 25)).toEqual(ratings.map((rating) => Math.fround(rating / 10)));
    expect(Math.hypot(...values(meaning).slice(25)), name).toBeCloseTo(1, 5);
  }
});

test('a name of the lexicon needs no word vector', async () => {
  const tiny = await loadActivitySpace({ text: createWordVectors(['teeth'], [[3, 4]]) });
  expect(values(tiny.embed('brushing teeth')).slice(25)).toEqual([0.6, 0.8].map(Math.fround));
  expect(tiny.explain('rowing')).toEqual(space.explain('rowing'));
  expect(tiny.id).not.toBe(space.id);
});

test('changing what was returned changes no later answer', () => {
  space.explain('walking').attributes.impact = 0;
  space.embed('walking').vectors.data.fill(0);
  expect(space.embed('walking').vectors.data[3]).toBeCloseTo(0.4, 6);
});

describe('a description', () => {
  test('corrects a name in all its forms, in a new space with the same id', () => {
    const corrected = space.withMeaning('skip', { like: 'rope jumping' });
    expect(corrected.id).toBe(space.id);
    expect(corrected.embed('Skipping')).toEqual(space.embed('rope jumping'));
    expect(corrected.embed('skip fast')).toEqual(space.embed('rope jumping fast'));
    expect(corrected.explain('skip').source).toBe('user');
    expect(space.explain('skip').entries).toEqual(['skipping']);
  });

  test('leaves alone a different activity with the same stem', () => {
    const corrected = space.withMeaning('training', { like: 'running' });
    expect(corrected.embed('train')).toEqual(space.embed('train'));
  });

  test('of a known name changes only the ratings given, and later ones build on it', () => {
    const twice = space.withMeaning('rowing', { cadence: 3 }).withMeaning('rowing', { impact: 2 });
    const expected = { ...space.explain('rowing').attributes, cadence: 3, impact: 2 };
    expect(twice.explain('rowing').attributes).toEqual(expected);
  });

  test('of a predicted name can be like the name itself', () => {
    const corrected = space.withMeaning('playing harp', { like: 'playing harp', thighRaise: 9 });
    const expected = { ...space.explain('playing harp').attributes, thighRaise: 9 };
    expect(corrected.explain('playing harp').attributes).toEqual(expected);
  });

  test.each(['qqzz 7', '10', '__proto__', '🙂', 'not walking'])(
    'names %j, and fills in from the entries that fit',
    (name) => {
      const description = { intensity: 8.5, stepping: 10 };
      const own = space.withMeaning(name, description);
      expect(own.explain(name)).toMatchObject({ source: 'user', attributes: description });
      expect(own.explain(name).attributes.cadence).toBeGreaterThan(7);
      expect(own.activities).toContain(name);
      expect(space.describe(name, description)).toEqual(own.embed(name));
    },
  );

  test('keeps numbered names apart', () => {
    const own = space
      .withMeaning('drill 1', { like: 'squats' })
      .withMeaning('drill 2', { like: 'jog' });
    expect(own.embed('Drill_1')).toEqual(space.embed('squats'));
    expect(own.embed('drill2')).toEqual(space.embed('jog'));
  });

  test.each([
    [{ intensty: 3 }, /"intensty".*Did you mean "intensity"/],
    [{ impact: 11 }, /"x": impact must be a number from 0 to 10, but is 11/],
    [{ impact: '3' }, /impact must be a number/],
    [{}, /a name or a rating/],
    [null, /a name or a rating/],
    ['walking', /a name or a rating/],
    [{ like: 'joging' }, /Did you mean "jogging"/],
  ])('%j is a clear error', (description, message) => {
    expect(() => space.withMeaning('x', description)).toThrow(message);
  });
});

test('attributes alone load the word vectors only for a name outside the lexicon', async () => {
  vi.mocked(loadEnglishVectors).mockClear();
  const small = await loadActivitySpace({ text: false });
  const own = small.withMeaning('zorbing', { like: 'gymnastics' });
  await own.prepare(['walking slowly uphill', 'zorbing', 'not walking']);
  expect(small.id).toBe('lexicon@1');
  expect(values(small.embed('walk fast'))).toEqual(values(space.embed('walk fast')).slice(0, 25));
  expect(() => small.embed('playing harp')).toThrow('await prepare(["playing harp"])');
  expect(() => small.embed('joging')).toThrow('Did you mean "jogging"?');
  expect(loadEnglishVectors).not.toHaveBeenCalled();

  await small.prepare(['playing harp']);
  expect(values(own.embed('playing harp'))).toEqual(
    values(space.embed('playing harp')).slice(0, 25),
  );
  expect(loadEnglishVectors).toHaveBeenCalledOnce();
});

describe('another encoder', () => {
  const letters = (text) =>
    [...'abcdefghijklmnopqrstuvwxyz'].map((letter) => text.split(letter).length - 1);

  test('gives the text vector and the predictions, and may be async', async () => {
    vi.mocked(loadEnglishVectors).mockClear();
    const cache = new Map();
    const prepare = async (texts) => texts.forEach((text) => cache.set(text, letters(text)));
    const own = await loadActivitySpace({
      text: { id: 'abc', prepare, encode: (text) => cache.get(text) },
    });
    expect(own.id).toBe('lexicon@1+abc');
    expect(own.embed('walk briskly').vectors.columns).toBe(25 + 26);
    expect(() => own.embed('joggign')).toThrow(/prepare\(\)/);
    await own.prepare(['joggign']);
    expect(own.explain('joggign').similar[0]).toBe('jogging');
    expect(own.explain('joggign').attributes.intensity).toBeCloseTo(8, 0);
    expect(loadEnglishVectors).not.toHaveBeenCalled();
  });

  test('is refused if it has no id, or its vectors are uneven or not finite', async () => {
    const open = (encode) => loadActivitySpace({ text: { id: 'bad', encode } });
    await expect(loadActivitySpace({ text: { encode: letters } })).rejects.toThrow(/text must be/);
    const [uneven, infinite] = [
      await open((text) => [...text].map(() => 1)),
      await open(() => [NaN]),
    ];
    expect(() => uneven.embed('stay')).toThrow(/gave 4 numbers.*13 finite numbers are expected/);
    expect(() => infinite.embed('stay')).toThrow(/0 of them finite/);
  });
});

test.each([
  ['loadEnglishVectors', false],
  ['loadActivitySpace', true],
])('an app that imports %s holds the lexicon: %s', async (name, holds) => {
  const { outputFiles } = await build({
    stdin: {
      contents: `export { ${name} } from './src/english/index.ts';`,
      resolveDir: process.cwd(),
    },
    bundle: true,
    write: false,
    format: 'esm',
    external: ['*/english-vectors.js'],
  });
  expect(outputFiles[0].text.includes('mountain climbers')).toBe(holds);
});

test('a recognizer warns of guessed and equal meanings until the names are gone', async () => {
  const recognizer = await loadPretrained('wrist', ['walk', 'walking', 'playing harp']);
  expect(recognizer.warnings).toEqual([
    expect.stringMatching(/^"playing harp" .* guessed/),
    expect.stringMatching(/^"walk" and "walking" mean the same/),
  ]);
  expect(recognizer.withActivities(['walking', 'sitting']).warnings).toEqual([]);
});
