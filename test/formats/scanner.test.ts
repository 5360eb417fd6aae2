import fc from 'fast-check';
import { parseString } from 'fast-csv';
import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { collectSteps } from '../../src/formats/sensor/parse-recording.js';
import { parseRecordings } from '../../src/formats/index.js';
import { scanRows } from '../../src/formats/table/row-scanner.js';
import { createRandom } from '../../src/numeric/random.js';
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
