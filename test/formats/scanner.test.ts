import fc from 'fast-check';
import { parseString } from 'fast-csv';
import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { collectSteps } from '../../src/formats/sensor/parse-recording.js';
import { parseRecordings } from '../../src/formats/index.js';
import { createScanState } from '../../src/formats/table/plain-rows.js';
import { scanRows } from '../../src/formats/table/row-scanner.js';
import { scanDecimals } from '../../src/numeric/decimals.js';
import { createRandom } from '../../src/numeric/random.js';
import { onPlainBackend } from '../support/backends.js';
import { bytesOf } from '../support/csv.js';
import { mutate, tryParsers } from '../support/mutations.js';

const folder = new URL('../fixtures/formats/', import.meta.url);
const fixtures = readdirSync(folder).map((name) => readFileSync(new URL(name, folder)));
const value = (slot) => ({ name: `v${slot}`, role: 'value', slot, scale: 1 });

const digits = (maxLength) =>
  fc.string({ unit: fc.constantFrom(...'0123456789'), minLength: 1, maxLength, size: 'max' });
const number = fc
  .tuple(
    fc.constantFrom('', '', '-', '+'),
    digits(12),
    fc.oneof(
      fc.constant(''),
      digits(20).map((decimals) => `.${decimals}`),
    ),
    fc.constantFrom('', '', '', 'e0', 'E-2', 'e+03', 'e-17', 'E12'),
  )
  .map((parts) => parts.join(''));
const cell = fc.tuple(
  fc.oneof({ arbitrary: number, weight: 9 }, fc.constantFrom('', 'NaN', 'NA', 'null', 'N/A')),
  fc.constantFrom('@', '@', '"@"', ' @ '),
);

test('the scanner agrees with fast-csv and Number', async () => {
  const rows = fc.array(
    fc.tuple(number, fc.constantFrom('a', '"b,;c"', '"d ""e"""', ''), cell, cell),
    { minLength: 1, maxLength: 30 },
  );
  const property = fc.asyncProperty(
    rows,
    fc.constantFrom(',', ';', '\t'),
    fc.constantFrom('\n', '\r\n'),
    async (table, separator, end) => {
      const text = table
        .map(
          ([time, note, ...cells]) =>
            [time, note, ...cells.map(([inner, form]) => form.replace('@', inner))].join(
              separator,
            ) + end,
        )
        .join('');
      const expected = await parseString(text, { delimiter: separator, trim: true }).toArray();
      const columns = [
        { name: 't', role: 'ticks', perSecond: 1 },
        { name: 'note', role: 'skip' },
        value(0),
        value(1),
      ];
      const { times, values } = scanRows(bytesOf(text), { source: 'a', separator, columns });
      expect(values).toEqual(
        Float32Array.from(
          expected.flatMap((row) => row.slice(2)),
          (each) => Number(each || NaN),
        ),
      );
      expected.forEach(([time], i) =>
        expect(Math.abs(times[i] - Number(time))).toBeLessThanOrEqual(Math.abs(time) * 2 ** -50),
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('the kernel takes every line of plain decimals, however wide', () => {
  const columns = [
    { name: 't', role: 'ticks', perSecond: 1000 },
    { name: 'note', role: 'skip' },
  ];
  const cells = ['-0.000000000001', '999999999999999', '.5', '5.', '-0', '12345678.9012345'];
  const state = createScanState(
    { separator: ',', columns: [...columns, ...cells.map((_, i) => value(i))] },
    4,
  );
  const text = bytesOf(`1700000000123,é,${cells}\r\n-4,,${cells}\r\n`);
  expect(scanDecimals(state, text)).toBe(text.length);
  expect([...state.times.subarray(0, state.rows)]).toEqual([1700000000.123, -0.004]);
  expect(state.values.slice(6, 12)).toEqual(Float32Array.from(cells, Number));
});

test('with the kernel and without, any lines give the same rows or the same error', async () => {
  const mostly = (usual, odd) =>
    fc.oneof({ arbitrary: usual, weight: 40 }, fc.constantFrom(...odd));
  const decimal = mostly(
    fc
      .tuple(fc.constantFrom('', '-'), digits(8), fc.option(digits(8)))
      .map(([sign, whole, part]) => sign + whole + (part ? `.${part}` : '')),
    ['', '-', '.', '1.2.3', '1-2', '+1', '1e3', ' 1', '1 ', '"1"', '1:2', '1/', '1\r2', '1;2'],
  );
  const clock = mostly(
    fc
      .tuple(fc.integer({ min: 10, max: 59 }), fc.option(digits(10)))
      .map(([whole, part]) => `2024-05-06T07:08:${whole}${part ? `.${part}` : ''}+02:00`),
    ['08:60', '08:5', '08:055', '08:05.', '09:05', '08:05:12', '08:-5'].map(
      (it) => `2024-05-06T07:${it}+02:00`,
    ),
  );
  const label = mostly(fc.constant('walking up the long stairs'), [
    'walking',
    'walking up the long stairz',
    '',
  ]);
  const note = mostly(fc.constantFrom('a', ''), ['#', '"b;c"', ' "b;c"']);
  const rows = fc.array(fc.tuple(note, clock, decimal, label, decimal), {
    minLength: 10,
    maxLength: 30,
  });
  const columns = [
    { name: 'n', role: 'skip' },
    { name: 't', role: 'clock' },
    { ...value(1), scale: 9.81 },
    { name: 'l', role: 'label' },
    value(0),
  ];
  const property = fc.asyncProperty(
    rows,
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom('.', ','),
    async (table, end, decimalMark) => {
      const text = table
        .map((row) => row.join(';') + end)
        .join('')
        .replaceAll('.', decimalMark);
      const scan = () => {
        try {
          return scanRows(bytesOf(text), { source: 'a', separator: ';', decimalMark, columns });
        } catch (error) {
          return error.message;
        }
      };
      expect(scan()).toEqual(await onPlainBackend(scan));
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 300 });
});

test('a decimal comma in quotes is read alike in the first row and in later ones', () => {
  const text = '"1,5",2,NA\n"-0,25",3,"4,125"\n7,"1,234",NA\n"1.234",8,"NA"\n';
  const columns = [value(0), value(1), value(2)];
  const layout = { source: 'a', separator: ',', decimalMark: ',', columns, rateHz: 1 };
  expect(scanRows(bytesOf(text), layout).values).toEqual(
    Float32Array.of(1.5, 2, NaN, -0.25, 3, 4.125, 7, 1.234, NaN, 1234, 8, NaN),
  );
  expect(() => scanRows(bytesOf(`${text}1,2,NAP\n`), layout)).toThrow(/line 5.*"NAP"/);
});

test('written times agree with Date, whether or not the minute changes', () => {
  const steps = fc.array(fc.oneof(fc.nat(50), fc.nat(1e5), fc.nat(1e10)), {
    minLength: 1,
    maxLength: 40,
  });
  const property = fc.property(fc.integer({ min: 0, max: 2e12 }), steps, (start, each) => {
    let now = start;
    const expected = each.map((step) => (now += step));
    const text = expected.map((time) => `${new Date(time).toISOString()},1\n`).join('');
    const { times } = scanRows(bytesOf(text), {
      source: 'a',
      separator: ',',
      columns: [{ name: 't', role: 'clock' }, value(0)],
    });
    expect([...times].map((time) => Math.round(time * 1000))).toEqual(expected);
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
});

test('chunk boundaries never change a result, a warning or an error', () => {
  const outcome = (read) => {
    const warnings = [];
    try {
      return [read({ onWarning: (text) => warnings.push(text) }), warnings];
    } catch (error) {
      return error.message;
    }
  };
  const sizes = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1, maxLength: 8 });
  const property = fc.property(
    fc.constantFrom(...fixtures),
    fc.nat(),
    sizes,
    fc.boolean(),
    (file, seed, cuts, isPacked) => {
      const changed = mutate(file, createRandom(seed).uniform);
      const bytes = isPacked ? gzipSync(changed) : changed;
      function* chunks() {
        const reused = new Uint8Array(90);
        for (let at = 0, i = 0; at < bytes.length; i++) {
          const piece = bytes.subarray(at, (at += cuts[i % cuts.length]));
          reused.set(piece);
          yield reused.subarray(0, piece.length);
        }
      }
      const inPieces = (options) => {
        const steps = collectSteps([{ name: 'recording', chunks }], 'recording', options);
        for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
      };
      expect(outcome(inPieces)).toEqual(outcome((options) => parseRecordings(bytes, options)));
    },
  );
  fc.assert(property, { seed: 3, numRuns: 250 });
});

test('a damaged file ends in a sound result or in one of our errors', () => {
  const { uniform: next } = createRandom(4);
  const recording = readFileSync(new URL('walk.csv', folder));
  const results = Array.from({ length: 400 }, (_, i) =>
    tryParsers(mutate(fixtures[i % fixtures.length], next), recording),
  );
  expect(results.filter((count) => count >= 3).length).toBeGreaterThan(10);
  expect(results.filter((count) => count <= 1).length).toBeGreaterThan(10);
});
