import { describe, expect, test } from 'vitest';
import { HarError, simulateRecording } from 'zeroshot-har';
import { createRandom } from '../../src/numeric/random.js';
import { decodeModelFile, encodeModelFile } from '../../src/model-file/container.js';
import { runSaved, savedModels, savedRecording } from '../support/saved-models.js';

const FUZZ_RUNS = Number(process.env.HAR_FUZZ_RUNS ?? 150);

const roughly = (value) =>
  JSON.parse(JSON.stringify(value), (_, item) =>
    typeof item === 'number' ? expect.closeTo(item, Math.abs(item) > 10 ? 1 : 3) : item,
  );

/** Every place in a state, as its holder and key, in groups of the same path but for indices. */
function places(value, path = '', groups = new Map()) {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return groups;
  for (const key of Object.keys(value)) {
    const next = `${path}.${Array.isArray(value) ? '' : key}`;
    groups.set(next, [...(groups.get(next) ?? []), [value, key]]);
    places(value[key], next, groups);
  }
  return groups;
}

/** Replaces one value of a state by a plausible or an absurd other, and says which. */
function corrupt(state, random) {
  const pick = (items) => items[random.integer(items.length)];
  const [path, group] = pick([...places(state)]);
  const [holder, key] = pick(group);
  const old = holder[key];
  let others = [undefined, null, 'text', 7, [], {}];
  if (typeof old === 'number')
    others = [0, -1, old + 1, old - 1, 2 * old, 0.5, 1e-30, 1e6, 1e30, NaN];
  if (Array.isArray(old)) others = [[], old.slice(1), [...old, old[0]], old.toReversed()];
  if (ArrayBuffer.isView(old)) {
    const filled = [0, -1, 3e38, NaN].map((value) => old.map(() => value));
    others = [old.slice(1), old.slice(0, 0), new Int8Array(old), [...old], ...filled];
  }
  holder[key] = pick(others);
  return `${path} = ${String(holder[key]).slice(0, 30)}`;
}

test('there is a saved file of each kind of model', () => {
  expect(savedModels.length).toBeGreaterThanOrEqual(13);
});

const migrated = savedModels.filter(({ file }) => /^(prototypes|pretrained-\w+)\.v1/.test(file));

describe('the default models of version 1', () => {
  const bestOf = ({ scores }) =>
    Object.keys(scores).reduce((a, b) => (scores[b] > scores[a] ? b : a));

  test('name the same best activity on at least 95% of the windows', () => {
    const same = migrated.flatMap(({ type, bytes, expected }) =>
      runSaved(type, bytes).results.map((result, w) => bestOf(result) === bestOf(expected[w])),
    );
    expect(same).toHaveLength(90);
    expect(same.filter(Boolean).length / same.length).toBeGreaterThanOrEqual(0.95);
  });

  test.each(migrated)(
    '$file keeps every activity, example, adaptation and setting',
    ({ bytes }) => {
      const [before, after] = [bytes, runSaved('recognizer', bytes).model.save()].map((file) =>
        decodeModelFile(file, 'recognizer'),
      );
      expect(before.model.state.shifts.length).toBeGreaterThan(0);
      expect({ ...after, model: null }).toEqual({ ...before, model: null });
      const { population, shifts, reduction } = before.model.state;
      expect(after.model.state).toMatchObject({ population, shifts, standardization: reduction });
    },
  );

  test('refuse what they used to mislabel', () => {
    const { model } = runSaved('recognizer', migrated.find(({ file }) => /wrist/.test(file)).bytes);
    const sitting = simulateRecording([{ activity: 'sitting', seconds: 20 }]);
    const labels = model
      .withActivities(['waving'])
      .classify(sitting)
      .map(({ label }) => label);
    expect(new Set(labels)).toEqual(new Set([null]));
  });
});

describe.each(savedModels)('$file', ({ file, type, bytes, expected }) => {
  test.skipIf(migrated.some((it) => it.file === file))(
    'gives the results that it gave when it was written',
    () => {
      expect(expected.length).toBeGreaterThan(0);
      expect(runSaved(type, bytes).results).toEqual(roughly(expected));
    },
  );

  test('saved and loaded again gives the same results and bytes', () => {
    const first = runSaved(type, bytes);
    const second = runSaved(type, first.model.save());
    expect(second.results).toEqual(first.results);
    expect(second.model.save()).toEqual(first.model.save());
  });

  test('with a wrong value under a right checksum ends in a result or one of our errors', () => {
    const faults = new Set();
    let refused = 0;
    for (let seed = 0; seed < FUZZ_RUNS; seed++) {
      const state = decodeModelFile(bytes, type);
      const change = corrupt(state, createRandom(seed));
      try {
        const { model, results } = runSaved(type, encodeModelFile(type, state));
        if (results.some((it) => Number.isNaN(it.confidence ?? it.score)))
          faults.add(`${change}: NaN`);
        model.withExamples?.('more', savedRecording).classify(savedRecording);
      } catch (error) {
        if (!(error instanceof HarError)) faults.add(`${change}: ${error}`);
        if (error.code === 'model-file') refused++;
      }
    }
    expect([...faults]).toEqual([]);
    expect(refused).toBeGreaterThan(FUZZ_RUNS / 4);
  });
});
