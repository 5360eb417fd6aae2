import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { inspectRecording, parseRecording } from '../../src/formats/index.js';
import { bytesOf, csv, G, namesOf, parseWithWarnings, PLAIN_HEADER } from '../support/csv.js';

const plain = csv(PLAIN_HEADER);
const [header, ...rows] = plain.trimEnd().split('\n');
const lines = (change) =>
  [header, ...rows, ''].map((line, i) => line && change(line, i)).join('\n');
const quoted = (text) => text.replace(/[^,\n]+/g, '"$&"');
const german = plain.replaceAll(',', ';').replaceAll('.', ',');

test('a plain recording gives its times, and its values in canonical units', () => {
  const { channels, times, values } = parseRecording(plain);
  expect(channels).toEqual(['acc_x', 'acc_y', 'acc_z'].map((name) => ({ name, unit: 'm/s²' })));
  expect([times.length, times[1], times[29]]).toEqual([30, 0.02, 0.58]);
  expect([...values.subarray(0, 3)]).toEqual([0, -0.2 * G, G].map(Math.fround));
});

test.each(
  Object.entries({
    semicolons: plain.replaceAll(',', ';'),
    tabs: plain.replaceAll(',', '\t'),
    bars: plain.replaceAll(',', '|'),
    spaces: plain.replaceAll(',', ' '),
    'aligned columns': lines((line) =>
      line
        .split(',')
        .map((cell) => cell.padStart(11))
        .join(''),
    ),
    'a space after each comma': plain.replaceAll(',', ', '),
    'a tab after each comma': plain.replaceAll(',', ',\t'),
    'decimal commas': german,
    'decimal commas between tabs': german.replaceAll(';', '\t'),
    'decimal commas between spaces': german.replaceAll(';', ' '),
    'quoted decimal commas': quoted(plain).replaceAll('.', ','),
    'quoted cells': quoted(plain),
    'trailing separators': lines((line) => `${line},,`),
    'rows that end in a semicolon': lines((line, i) => (i ? `${line};` : line)),
    'an empty first column': lines((line) => `,${line}`),
    CRLF: plain.replaceAll('\n', '\r\n'),
    'carriage returns alone': plain.replaceAll('\n', '\r'),
    'no line end at the end': plain.trimEnd(),
    'a byte order mark': `\uFEFF${plain}`,
    'blank and empty rows': `\n${lines((line) => `${line}\n\n,,,`)}`,
    comments: lines((line) => `# a remark, with commas\n${line}`),
    'a header that is a comment': `# ${plain}`,
    'a sep= line': `sep=;\n${german}`,
    'a title': `Morning walk, park,,\nExported,2024-03-14\n\n${plain}`,
    'a title that is a row of numbers': `1,2,3,4\n${plain}`,
    'a long preamble': `${'Some key,some value\n'.repeat(400)}${plain}`,
    'a rule under the header': plain.replace('\n', '\n-----------\n'),
    'a row of units': plain.replace(header, 'time,acc_x,acc_y,acc_z\ns,g,g,g'),
    'a row of units in brackets': plain.replace(header, 'Time,X,Y,Z\n[s],[g],[g],[g]'),
    'units in the preamble': plain.replace(header, '# Units: g\ntime,x,y,z'),
    'a header again after a restart': lines((line, i) => (i === 9 ? `${header}\n${line}` : line)),
    'upper case': plain.toUpperCase(),
    'columns in another order': lines((line) => line.split(',').reverse().join(',')),
    'a pandas index': lines((line, i) => `${i ? i - 1 : ''},${line}`),
    'a pandas index saved twice': lines((line, i) => `${i ? `${i},${i}` : ',Unnamed: 0'},${line}`),
    'a counter of any name': lines((line, i) => `${line},${i ? i + 500 : 'tick'}`),
    'a column of text': lines((line, i) => `${i ? '"Ana, watch"' : 'device'},${line}`),
    'a note with a line break': lines((line, i) => `${line},${['note', '', '"a\nb"'][i] ?? ''}`),
    'a note on some rows only': lines((line, i) => (i % 9 ? line : `${line},note`)),
    'a magnitude': lines((line, i) => `${line},${i ? '1.0' : 'Absolute acceleration (g)'}`),
    exponents: plain.replace(/-?\d\.\d+/g, (cell) => Number(cell).toExponential(6).toUpperCase()),
    'plus signs and typographic minuses': plain.replace(/,(?=\d)/g, ',+').replaceAll('-', '−'),
    'NUL padding at the end': `${plain}${'\0'.repeat(500)}`,
    gzip: gzipSync(plain),
    'gzip in two members': Buffer.concat([gzipSync(plain.slice(0, 99)), gzipSync(plain.slice(99))]),
  }),
)('a file with %s reads like the plain one', (_, text) => {
  const { channels, times, values } = parseRecording(plain);
  expect(parseWithWarnings(text)).toMatchObject({ channels, times, values, warnings: [] });
});

describe('missing values', () => {
  test('a blank cell is missing, not 0, and a byte order mark is ignored', () => {
    const recording = parseRecording(bytesOf('\uFEFFt,x,y\n1, ,3\n'));
    expect(namesOf(recording)).toEqual(['x', 'y']);
    expect([...recording.times, ...recording.values]).toEqual([1, NaN, 3]);
  });

  test.each(['', 'NaN', 'nan', 'NA', '#N/A', 'null', 'None', '-'])(
    '"%s" is counted as missing',
    (cell) => {
      const { channels } = inspectRecording(plain.replace('-0.200', cell));
      expect(channels.map(({ missing }) => missing)).toEqual([0, 1, 0]);
    },
  );
});

describe('a bad row', () => {
  const withRow = (index, row) => lines((line, i) => (i === index ? row : line));

  test.each([
    [
      12,
      '0.22,0.1,0.2',
      'line 13: expected 4 columns (time, acc_x (g), acc_y (g), acc_z (g)) but found 3.',
    ],
    [12, '0.22,0.1,0.2,0.3,0.4', 'line 13: expected 4 columns'],
    [12, '0.22,0.1,abc,0.3', 'line 13: expected a number in column "acc_y (g)" but found "abc".'],
    [12, '0.22,0.1,1e39,0.3', 'line 13: expected a number'],
    [12, '0.22,0.1,0x10,0.3', 'line 13: expected a number'],
    [12, ',0.1,0.2,0.3', 'line 13: expected a number in column "time"'],
    [12, '0.22,"0.1,0.2,0.3', 'line 13: a quote opens here'],
    [1, '0.00,0.1,abc,0.3', 'line 2: expected a number'],
    [1, '0.00,0.1', 'line 2: expected 4 columns'],
    [30, '0.58,0.1', 'line 31: expected 4 columns'],
  ])('row %i, "%s", is reported with file and line', (index, row, message) => {
    expect(() => parseRecording(withRow(index, row), { name: 'wrist.csv' })).toThrow(
      `wrist.csv, ${message}`,
    );
  });

  test('is not taken for a header when it comes first in a file without one', () => {
    expect(() => parseRecording(`0.00,0.1,abc,0.3\n${csv(undefined)}`)).toThrow('line 1');
  });

  test('two columns of one name are an error that names it', () => {
    expect(() => parseRecording('t,x,x\n1,2,3\n')).toThrow('columns 2 and 3 are both named "x"');
  });

  test.each(['', '\n\n', PLAIN_HEADER, 'Dear diary'])('"%s" is no recording', (text) => {
    expect(() => parseRecording(text)).toThrow(/is empty|no rows of numbers/);
  });
});

describe('the last line', () => {
  const last = '0.60,0.251,-0.169,1.096';

  test('is dropped and reported wherever a dying logger cuts it', () => {
    for (let length = 1; length < last.length; length++) {
      const { times, warnings } = parseWithWarnings(plain + last.slice(0, length), {
        name: 'a.csv',
      });
      expect(times.length, last.slice(0, length)).toBe(30);
      expect(warnings).toEqual([expect.stringContaining('a.csv, line 32: dropped the last line')]);
    }
  });

  test('is dropped when the cut takes its exponent, or part of its label', () => {
    const exponents = csv('t,x', (i) => `${i / 50},${(i + 1) % 9}.25E-2`);
    expect(parseRecording(`${exponents}0.6,5.25`).times).toHaveLength(30);
    const labelled = csv(`${PLAIN_HEADER},label`, (i, axes) => `${i / 50},${axes},walking`);
    expect(parseRecording(`${labelled}${last},wal`).times).toHaveLength(30);
  });

  test('is kept when it is complete, even with fewer digits than the rows above', () => {
    expect(parseWithWarnings(plain + last)).toMatchObject({ warnings: [], times: { length: 31 } });
    const free = csv(PLAIN_HEADER, (i) => `${i / 50},0,0,${Math.sin(i + 1)}`);
    expect(parseWithWarnings(`${free}0.6,0,0,1`)).toMatchObject({
      warnings: [],
      times: { length: 31 },
    });
  });

  test('is an error when it is wrong rather than short', () => {
    expect(() => parseRecording(`${plain}0.60,abc,0.1,1.000`)).toThrow('line 32');
  });
});

describe('a mark before three digits', () => {
  const rowsOf = (separator, mark) =>
    csv(['time (ms)', 'x', 'y'].join(separator), (i) =>
      [`5${mark}${100 + 10 * i}`, i % 7, 3].join(separator),
    );

  test.each([
    ['\t', ','],
    [';', '.'],
  ])('between %j, "%s" is not guessed', (separator, mark) => {
    const text = rowsOf(separator, mark);
    expect(() => parseRecording(text)).toThrow(/decimalMark option/);
    const asDecimals = parseRecording(text, { decimalMark: mark, timeUnit: 'ms' });
    expect(asDecimals.times[0]).toBeCloseTo(0.0051, 9);
    expect(parseRecording(text, { decimalMark: mark === ',' ? '.' : ',' }).times[0]).toBe(5.1);
  });

  test('marks thousands where other cells show the decimal mark', () => {
    expect([...parseRecording('t;x\n0,5;1.234,5\n0,6;2.000\n').values]).toEqual([1234.5, 2000]);
  });
});

describe('limits', () => {
  const refusal = (pattern) =>
    expect.objectContaining({ code: 'limit', message: expect.stringMatching(pattern) });

  test('an endless line is refused, at the start or later, packed or not', () => {
    const endless = '1'.repeat(5e6);
    expect(() => parseRecording(endless)).toThrow(refusal(/line 1: .* longer than 1 MB/));
    expect(() => parseRecording(gzipSync(plain + endless))).toThrow(refusal(/line 32: /));
  });

  test('too many columns and too many channels are refused', () => {
    const wide = (count) =>
      `time,${Array.from({ length: count }, (_, i) => `c${i}`)}\n0${',1.5'.repeat(count)}\n`;
    expect(() => parseRecording(wide(5000))).toThrow(refusal(/limit is 4096/));
    expect(() => parseRecording(wide(2000))).toThrow(refusal(/limit is 1024/));
    expect(parseRecording(wide(1024)).channels).toHaveLength(1024);
  });

  test('a gzip file that is cut or altered is refused', () => {
    const packed = gzipSync(plain, { level: 0 });
    expect(() => parseRecording(packed.subarray(0, -20))).toThrow('damaged or cut short');
    packed[packed.indexOf('0.02') + 3]++;
    expect(() => parseRecording(packed)).toThrow('damaged or cut short');
  });

  test('a file that is not text is refused', () => {
    const binary = Uint8Array.from({ length: 999 }, (_, i) => i * 7);
    for (const bytes of [binary, Buffer.from(`\uFEFF${plain}`, 'utf16le')]) {
      expect(() => parseRecording(bytes)).toThrow('save it as CSV in UTF-8');
    }
  });
});
