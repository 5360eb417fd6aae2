import { describe, expect, test } from 'vitest';
import { createContext } from '../../src/base/context.js';
import { HarError } from '../../src/base/error.js';
import { createRandom } from '../../src/numeric/random.js';
import { rowAt, selectRows, toMatrix, toRows } from '../../src/numeric/rows.js';
import { argMax } from '../../src/numeric/softmax.js';
import { onPlainBackend } from '../support/backends.js';

const WIDTH = 6;

// Features follow these attributes, so the last activity can be told from its meaning alone.
const ATTRIBUTES = new Map([
  ['walk', [1, 0, 0, 0]],
  ['__proto__', [0, 1, 0, 0]],
  ['10', [0, 0, 1, 0]],
  ['sit', [0, 0, 0, 1]],
  ['row', [1, 1, 0, 0]],
]);
const SEEN = [...ATTRIBUTES.keys()].slice(0, -1);
const UNSEEN = 'row';

/** A candidate whose meaning is a row of attributes. */
export function namedCandidate(name) {
  const vectors = toRows([ATTRIBUTES.get(name)]);
  return { name, meaning: { vectors, terms: [name], attributeColumns: vectors.columns } };
}

/** `count` noisy windows of each named activity by each of three people. */
export function clusteredExamples(names = SEEN, { count = 12, seed = 0, frames = 1 } = {}) {
  const { normal } = createRandom(seed);
  const windows = ['a', 'b', 'c'].flatMap((subject) =>
    names.flatMap((label) => Array.from({ length: count }, () => ({ subject, label }))),
  );
  const rowOf = ({ label }) =>
    Array.from(
      { length: frames * WIDTH },
      (_, i) => 2 * (ATTRIBUTES.get(label)[i % WIDTH] ?? 0) + 0.15 * normal(),
    );
  return {
    ...toRows(windows.map(rowOf)),
    frames,
    labels: windows.map(({ label }) => label),
    subjects: windows.map(({ subject }) => subject),
  };
}

/** The share of `examples` whose best candidate is their label. */
export function accuracyOf(model, candidates, examples) {
  const { logits } = model.scorer(candidates)(examples);
  const isRight = (label, row) => candidates[argMax(rowAt(logits, row))].name === label;
  return examples.labels.filter(isRight).length / examples.rows;
}

/**
 * What every projection must do. `load` rebuilds its model from saved state, and `frames` is the
 * number of frames in a row. Settings that make fitting quick are welcome.
 */
export function describeProjection(title, { projection, load, frames = 1 }) {
  const seen = SEEN.map(namedCandidate);
  const examples = clusteredExamples(SEEN, { frames });
  const fresh = clusteredExamples(SEEN, { frames, seed: 1, count: 5 });
  const pick = (from, rows) => ({
    ...selectRows(from, rows),
    frames,
    labels: rows.map((row) => from.labels[row]),
    subjects: rows.map((row) => from.subjects[row]),
  });
  const fit = async (rows = examples, candidates = seen, options = {}) =>
    projection.fit(rows, candidates, createContext(options));
  const isFinite = (model, candidates, input = fresh) =>
    model.scorer(candidates)(input).logits.data.every(Number.isFinite);
  let cached;
  const fitted = () => (cached ??= fit());

  describe(`${title}, like every projection,`, () => {
    test('recognizes new windows of the activities it was fitted on', async () => {
      const model = await fitted();
      expect(model.scorer(seen)(fresh).logits).toMatchObject({ rows: fresh.rows, columns: 4 });
      expect(isFinite(model, seen)).toBe(true);
      expect(accuracyOf(model, seen, fresh)).toBeGreaterThan(0.95);
    });

    test('scores a Matrix or nested arrays as it does rows', async () => {
      const score = (await fitted()).scorer(seen);
      expect(score(toMatrix(fresh))).toEqual(score(fresh));
      expect(score(toMatrix(fresh).to2DArray())).toEqual(score(fresh));
    });

    test('knows candidates by name, in any order and number', async () => {
      const names = ['sit', '__proto__'];
      const input = clusteredExamples(names, { frames, seed: 2 });
      expect(accuracyOf(await fitted(), names.map(namedCandidate), input)).toBeGreaterThan(0.95);
      expect(isFinite(await fitted(), seen.slice(0, 1))).toBe(true);
    });

    test('scores a window alone exactly as in a batch', async () => {
      const score = (await fitted()).scorer(seen);
      const batch = score(fresh);
      for (let row = 0; row < fresh.rows; row++) {
        const alone = score(pick(fresh, [row]));
        expect(alone.logits.data).toEqual(rowAt(batch.logits, row));
        expect(alone.novelty?.[0]).toBe(batch.novelty?.[row]);
      }
    });

    test('scores no windows as no rows', async () => {
      const { logits } = (await fitted()).scorer(seen)(pick(fresh, []));
      expect(logits).toMatchObject({ rows: 0, columns: 4 });
    });

    test('scores the same after saving and loading', async () => {
      const model = await fitted();
      const loaded = load(structuredClone(model.save()));
      expect(model.kind).toMatch(/^[\w-]+\/[\w-]+@\d+$/);
      expect(loaded.kind).toBe(model.kind);
      expect(loaded.scorer(seen)(fresh)).toEqual(model.scorer(seen)(fresh));
      expect(loaded.save()).toEqual(model.save());
    });

    test('refuses saved state that is missing or has an array cut short', async () => {
      const damaged = [undefined, {}, ...withOneArrayCut((await fitted()).save())];
      expect(damaged.length).toBeGreaterThan(2);
      for (const state of damaged) await expectRefusal(() => load(state), /damaged/, 'model-file');
    });

    test('fits the same model from the same seed, and leaves its input alone', async () => {
      const input = clusteredExamples(SEEN, { frames });
      expect((await fit(input)).save()).toEqual((await fitted()).save());
      expect(input).toEqual(clusteredExamples(SEEN, { frames }));
    });

    test('is not changed by later writes to its examples', async () => {
      const input = clusteredExamples(SEEN, { frames });
      const model = await fit(input);
      input.data.fill(0);
      expect(model.scorer(seen)(fresh)).toEqual((await fitted()).scorer(seen)(fresh));
    });

    test('works without WebAssembly', async () => {
      const accuracy = await onPlainBackend(async () => accuracyOf(await fit(), seen, fresh));
      expect(accuracy).toBeGreaterThan(0.95);
    });

    test('is not harmed by a constant column', async () => {
      const flatten = (rows) => ({
        ...rows,
        data: rows.data.map((value, i) => (i % WIDTH === WIDTH - 1 ? 1 : value)),
      });
      expect(accuracyOf(await fit(flatten(examples)), seen, flatten(fresh))).toBeGreaterThan(0.95);
    });

    test('gives finite scores when every example is the same', async () => {
      const same = { ...examples, data: examples.data.map(() => 0) };
      expect(isFinite(await fit(same), seen)).toBe(true);
    });

    test('learns from one example of each activity', async () => {
      const few = pick(
        examples,
        SEEN.map((name) => examples.labels.indexOf(name)),
      );
      const model = await fit(few);
      expect(isFinite(model, seen)).toBe(true);
      expect(accuracyOf(model, seen, few)).toBe(1);
    });

    test('learns from a single example', async () => {
      const only = seen.slice(0, 1);
      expect(isFinite(await fit(pick(examples, [0]), only), only)).toBe(true);
    });

    test('refuses examples that are absent, not finite or of an unlisted activity', async () => {
      const broken = { ...examples, data: examples.data.with(7, NaN) };
      await expectRefusal(() => fit(pick(examples, [])), /no examples/i, 'input');
      await expectRefusal(() => fit(broken), /NaN/, 'input');
      await expectRefusal(() => fit(examples, seen.slice(1)), /"walk"/, 'input');
    });

    test('refuses windows of another width', async () => {
      const score = (await fitted()).scorer(seen);
      const narrow = { rows: 1, columns: frames, frames, data: new Float32Array(frames) };
      await expectRefusal(() => score(narrow), /\d/, 'mismatch');
    });

    test('names a candidate that it knows nothing about', async () => {
      const model = await fitted();
      await expectRefusal(() => model.scorer([...seen, { name: 'juggle' }])(fresh), /juggle/);
    });

    test('stops when aborted', async () => {
      const reason = new Error('Enough.');
      await expect(fit(examples, seen, { signal: AbortSignal.abort(reason) })).rejects.toBe(reason);
    });

    const unseen = clusteredExamples([UNSEEN], { frames, seed: 3 });

    if (projection.addsBy.includes('name')) {
      test('recognizes an activity that was only named', async () => {
        const candidates = ['10', 'sit', UNSEEN].map(namedCandidate);
        expect(accuracyOf(await fitted(), candidates, unseen)).toBeGreaterThan(0.9);
      });
    }

    if (projection.addsBy.includes('examples')) {
      test('recognizes an activity that was only shown', async () => {
        const shown = clusteredExamples([UNSEEN], { frames, seed: 4, count: 2 });
        const candidates = [...seen, { name: UNSEEN, shown }];
        expect(accuracyOf(await fitted(), candidates, unseen)).toBeGreaterThan(0.9);
      });
    }
  });
}

async function expectRefusal(work, message, code = expect.any(String)) {
  const outcome = (async () => work())();
  await expect(outcome).rejects.toBeInstanceOf(HarError);
  await expect(outcome).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
}

/** Copies of `state`, in each of which one typed array has lost its last value. */
function withOneArrayCut(state) {
  if (ArrayBuffer.isView(state)) return state.length > 0 ? [state.slice(0, -1)] : [];
  if (typeof state !== 'object' || state === null) return [];
  return Object.entries(state).flatMap(([key, value]) =>
    withOneArrayCut(value).map((cut) =>
      Array.isArray(state) ? state.with(Number(key), cut) : { ...state, [key]: cut },
    ),
  );
}
