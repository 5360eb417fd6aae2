import fc from 'fast-check';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import {
  buildAttributeSpace,
  customFeatures,
  joinFeatures,
  loadRecognizer,
  statisticalFeatures,
  toRows,
  train,
} from 'zeroshot-har';
import { readDetector, readRecognizer, saveModel } from 'zeroshot-har/node';
import { crc32 } from '../../src/formats/bytes/checksum.js';
import { decodeModelFile, encodeModelFile } from '../../src/model-file/container.js';
import { errorOf, people, session } from '../support/simulated.js';

const roundTrip = (state) => decodeModelFile(encodeModelFile('recognizer', state), 'recognizer');
const refusalOf = (bytes) => {
  const { code, message } = errorOf(() => decodeModelFile(bytes, 'recognizer'));
  expect(code).toBe('model-file');
  return message;
};

/** A file built by hand from the description in docs/model-format.md. */
function fileOf(json, data = []) {
  const text = Buffer.from(json);
  const header = Buffer.from('\x89HAR\r\n\x1a\n'.padEnd(20, '\0'), 'latin1');
  const file = Buffer.concat([header, text, Buffer.from(data), Buffer.alloc(4)]);
  [2, file.length, text.length].forEach((value, i) => file.writeUInt32LE(value, 8 + 4 * i));
  file.writeUInt32LE(crc32(file.subarray(0, -4)), file.length - 4);
  return file;
}

describe('the file format', () => {
  const state = { logs: [-Infinity, 0], weights: Float32Array.of(1.5, -Infinity) };
  const bytes = encodeModelFile('recognizer', state);

  test('is as documented', () => {
    const logs = '[{"$number":"-Infinity"},0]';
    const weights = '{"$array":"Float32Array","offset":0,"bytes":8}';
    const json = `{"type":"recognizer","state":{"logs":${logs},"weights":${weights}}}`;
    expect(Buffer.from(bytes)).toEqual(fileOf(json, [0, 0, 192, 63, 0, 0, 128, 255]));
    expect(crc32(Buffer.from('123456789'))).toBe(0xcbf43926);
  });

  test('keeps -Infinity and typed arrays', () => {
    expect(roundTrip(state)).toEqual(state);
  });

  test('save then load is the identity', () => {
    const key = fc.oneof(fc.constantFrom('$array', '$number', '$$', '__proto__', '7'), fc.string());
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.oneof(fc.double(), fc.boolean(), fc.constant(null), fc.string({ unit: 'binary' })),
        fc.oneof(fc.float32Array(), fc.float64Array(), fc.int8Array(), fc.uint32Array()),
        fc.int16Array({ minLength: 2 }).map((array) => array.subarray(1)),
        fc.array(tie('value'), { maxLength: 4 }),
        fc.array(fc.tuple(key, tie('value')), { maxLength: 4 }).map(Object.fromEntries),
      ),
    }));
    fc.assert(
      fc.property(value, (state) => void expect(roundTrip(state)).toEqual(state)),
      { seed: 1, numRuns: 500 },
    );
  });

  test('refuses to save what it could not load', () => {
    expect(() => roundTrip({ means: [new Map()] })).toThrow(/means.0 is a Map/);
    expect(() => roundTrip({ score() {} })).toThrow(/score is a Function/);
    const circular = {};
    circular.self = circular;
    expect(() => roundTrip(circular)).toThrow(/circular/);
  });

  test('a file cut anywhere says so', () => {
    for (let end = 1; end < bytes.length; end++) {
      expect(refusalOf(bytes.subarray(0, end))).toMatch(/cut short/);
    }
    expect(refusalOf(new Uint8Array(0))).toMatch(/empty/);
  });

  test('any changed bit, or an added byte, is noticed', () => {
    for (let bit = 0; bit < 8 * bytes.length; bit++) {
      refusalOf(bytes.map((byte, i) => (i === bit >> 3 ? byte ^ (1 << (bit & 7)) : byte)));
    }
    expect(refusalOf(Uint8Array.from([...bytes, 10]))).toMatch(/edited/);
  });

  test('a newer file, another type or something else is named as such', () => {
    expect(refusalOf(bytes.with(8, 3))).toMatch(/version 3, newer.*Update/);
    expect(refusalOf(encodeModelFile('detector', {}))).toMatch(/is a detector/);
    expect(refusalOf(Buffer.from('time,acc_x\n'))).toMatch(/not a zeroshot-har model/);
    expect(errorOf(() => loadRecognizer('model.har')).message).toMatch(/bytes of a model file/);
    expect(errorOf(() => loadRecognizer(new Uint8Array(2 ** 28 + 1))).code).toBe('limit');
  });

  test.each([
    '{"$array":"Function","offset":0,"bytes":0}',
    '{"$array":"Float32Array","offset":0,"bytes":3}',
    '{"$array":"Int8Array","offset":-1,"bytes":1}',
    '{"$array":"Int8Array","offset":2,"bytes":1e12}',
    `[${new Array(2).fill('{"$array":"Int8Array","offset":0,"bytes":4}')}]`,
    '{"$number":"many"}',
    '['.repeat(5000) + ']'.repeat(5000),
    '{',
  ])('a malformed state is refused: %#', (state) => {
    expect(refusalOf(fileOf(`{"type":"recognizer","state":${state}}`, [1, 2, 3, 4]))).toMatch(
      /damaged/,
    );
  });
});

describe('a saved recognizer', async () => {
  const table = { walking: [0.4, 1], jogging: [0.8, 1], resting: [0, 0], running: [1, 1] };
  const spaceOf = (first) =>
    buildAttributeSpace(
      Object.fromEntries(
        Object.entries(table).map(([name, [a, b]]) => [name, { [first]: a, steps: b }]),
      ),
    );
  const recordings = people(['walking', 'jogging', 'resting']);
  const trained = await train(recordings, { space: spaceOf('effort') });
  const recording = session(['walking', 'sitting', 'waving', 'boxing'], 10);
  const folder = mkdtempSync(join(tmpdir(), 'har-model-'));
  afterAll(() => rmSync(folder, { recursive: true }));

  test('gives identical scores in a new process, and still enrolls', async () => {
    const taught = trained
      .withActivity('running')
      .withExamples('sit', session(['sitting'], 10))
      .withExamples('10', session(['waving'], 10));
    const path = join(folder, 'taught.har');
    await saveModel(path, taught);
    const [library, node] = ['index.ts', 'node/model-files.ts'].map((file) =>
      JSON.stringify(new URL(`../../src/${file}`, import.meta.url)),
    );
    const script = join(folder, 'load.mjs');
    writeFileSync(
      script,
      `import { simulateRecording } from ${library};
       import { readRecognizer } from ${node};
       const plan = ['walking', 'sitting', 'waving', 'boxing'].map((activity) => ({ activity, seconds: 10 }));
       const recording = simulateRecording(plan, { subject: 'tester' });
       const loaded = await readRecognizer(process.argv[2]);
       const results = [loaded, loaded.withExamples('boxing', recording)].map((it) => it.classify(recording));
       console.log(JSON.stringify([loaded.activities, ...results]));`,
    );
    const output = execFileSync(process.execPath, ['--import', 'tsx', script, path]);
    expect(JSON.parse(output.toString())).toEqual([
      ['walking', 'jogging', 'resting', 'running', 'sit', '10'],
      taught.classify(recording),
      taught.withExamples('boxing', recording).classify(recording),
    ]);
  });

  test('keeps its step, its refusal and the activities that were set aside', () => {
    const changed = trained.withStep(2).withRefusal(1.5).withActivities(['resting']);
    const [before, after] = [changed, loadRecognizer(changed.save().buffer)].map((it) =>
      it.withActivity('walking').classify(recording),
    );
    expect(after).toEqual(before);
  });

  test('takes more names only with the space that it was trained with', () => {
    const bytes = trained.save();
    expect(() => loadRecognizer(bytes).withActivity('running')).toThrow(/loaded without its space/);
    expect(errorOf(() => loadRecognizer(bytes, { space: spaceOf('noise') })).code).toBe('mismatch');
    const [before, after] = [trained, loadRecognizer(bytes, { space: spaceOf('effort') })].map(
      (it) => it.withActivity('running').classify(recording),
    );
    expect(after).toEqual(before);
  });

  test("needs a loader for each part of one's own", async () => {
    const peak = customFeatures('acme/peak@1', (values) => Math.max(...values));
    const modelOf = (prior) => ({
      kind: 'acme/prior@1',
      save: () => prior,
      scorer: () => (input) => ({ logits: toRows(new Array(input.rows).fill(prior)) }),
    });
    const own = await train(recordings, {
      features: joinFeatures([statisticalFeatures(), peak]),
      projection: { addsBy: [], fit: () => modelOf(Float64Array.of(0, -Infinity, 1)) },
    });
    const loaders = { [peak.kind]: () => peak };
    expect(() => loadRecognizer(own.save())).toThrow(/unknown kind "acme\/peak@1".*loaders/);
    expect(() => loadRecognizer(own.save(), { loaders })).toThrow(/"acme\/prior@1"/);
    const loaded = loadRecognizer(own.save(), { loaders: { ...loaders, 'acme/prior@1': modelOf } });
    expect(loaded.classify(recording)).toEqual(own.classify(recording));
  });

  test('a kind is never looked up beyond the loaders', () => {
    const state = decodeModelFile(trained.save(), 'recognizer');
    const bytes = encodeModelFile('recognizer', {
      ...state,
      model: { kind: 'constructor', state: {} },
    });
    expect(() => loadRecognizer(bytes)).toThrow(/unknown kind "constructor"/);
  });

  test('errors about a file name it', async () => {
    const path = join(folder, 'cut.har');
    writeFileSync(path, trained.save().subarray(0, 100));
    await expect(readRecognizer(path)).rejects.toThrow(/cut.har: The model file is cut short/);
    await expect(readDetector(join(folder, 'absent.har'))).rejects.toThrow(/no such file/);
  });
});
