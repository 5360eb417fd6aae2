import fc from 'fast-check';
import { zipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { HarError } from '../../src/base/error.js';
import { inspectRecording, parseRecording, parseRecordingStream } from '../../src/formats/index.js';
import { readRecording, streamRecording } from '../../src/node/recording-files.js';
import { G, namesOf, parseWithWarnings, triad } from '../support/csv.js';
import { folderOf } from '../support/folder.js';
import {
  activityRecords,
  countsOf,
  cwa,
  geneactiv,
  gt3x,
  logRecord,
  parameters,
  sealBlock,
  ticks,
  twelves,
  WALL,
} from '../support/native-files.js';
import { describeWithExports, exportPath } from '../support/real-data.js';

const rows = countsOf(1200);
const six = countsOf(1200, 6, 30_000);
const per = (counts) => (row) => row.map((count) => (G * count) / counts);
const log = (...records) => ({ 'log.bin': Buffer.concat(records.flat()) });
const logOf = (type, level) => gt3x(log(parameters(), activityRecords(rows, type)), {}, level);
const bare = (info) =>
  gt3x({ 'activity.bin': twelves(rows) }, { 'Serial Number': 'NEO1', ...info });
const ax6 = (row) => [
  ...per(4096)(row.slice(3)),
  ...row.slice(0, 3).map((count) => (((count * 500) / 32768) * Math.PI) / 180),
];
const calibrated = (row) =>
  row.map((count, axis) => (G * (100 * count - [100, -200, 300][axis])) / 25_000);

/** Each file with its start, its rate and its rows. */
const FILES = {
  'packed AX3': [cwa(rows, { packed: true, exponent: 2 }), WALL, 100, rows.map(per(64))],
  'unpacked AX3': [cwa(rows), WALL, 100, rows.map(per(256))],
  'AX6 with its gyroscope': [cwa(six, { scales: (4 << 13) | (4 << 10) }), WALL, 100, six.map(ax6)],
  'log.bin of twelve bits': [logOf(0), WALL - 3600, 30, rows.map(per(256))],
  'log.bin of sixteen bits': [logOf(26), WALL - 3600, 30, rows.map(per(256))],
  'deflated log.bin': [logOf(26, 6), WALL - 3600, 30, rows.map(per(256))],
  'activity.bin': [bare(), WALL - 3600, 30, rows.map(per(341))],
  GENEActiv: [geneactiv(rows), WALL + 4 * 3600, 50, rows.map(calibrated)],
};

/** How many samples are not those of the original at their time. */
function countWrong({ times, values, channels }, [, start, rateHz, expected]) {
  return times.filter((time, i) => {
    const row = Math.round((time - start) * rateHz);
    const isRight = expected[row]?.every(
      (value, axis) => Math.abs(values[i * channels.length + axis] - value) < 1e-4,
    );
    return !isRight || Math.abs(start + row / rateHz - time) > 1e-3;
  }).length;
}

describe.each(Object.entries(FILES))('%s', (_, file) => {
  const [bytes] = file;

  test('is known by its content, and gives every sample', () => {
    const recording = parseWithWarnings(bytes, { name: 'data.csv' });
    expect([recording.times.length, countWrong(recording, file), recording.warnings]).toEqual([
      1200,
      0,
      [],
    ]);
    expect(namesOf(recording).slice(0, 3)).toEqual(triad('acc'));
  });

  test('reads the same from disk, gzip and zip', async () => {
    const files = { a: bytes, 'a.gz': gzipSync(bytes), 'a.zip': zipSync({ 'a.bin': bytes }) };
    const folder = folderOf(files);
    for (const name of Object.keys(files)) {
      const recording = await readRecording(join(folder, name));
      expect([recording.times.length, countWrong(recording, file)]).toEqual([1200, 0]);
    }
  });
});

describe('a cut or corrupted file', () => {
  const read = (bytes) => {
    try {
      return parseWithWarnings(bytes);
    } catch (error) {
      expect(error).toBeInstanceOf(HarError);
      expect(error.message).not.toMatch(/\p{Cc}|\uFFFD/u);
    }
  };
  const check = (seed, ...property) => fc.assert(fc.property(...property), { seed, numRuns: 60 });

  test.each(Object.entries(FILES))(
    '%s, cut anywhere, gives the samples before the cut',
    (name, file) => {
      const [bytes] = file;
      check(1, fc.integer({ min: 0, max: 999 }), (share) => {
        const recording = read(bytes.subarray(0, Math.floor((share * bytes.length) / 1000)));
        if (!recording) return void expect(share < 400 || name === 'activity.bin').toBe(true);
        // The zone of a .gt3x is at its end.
        const lostZone = recording.warnings.join().includes('lost its time zone');
        expect(countWrong(recording, lostZone ? [bytes, WALL, ...file.slice(2)] : file)).toBe(0);
        expect(recording.times.length).toBeGreaterThan(1.2 * share - 330);
        const endsOnBlock =
          name.includes('AX') && Math.floor((share * bytes.length) / 1000) % 512 === 0;
        if (recording.times.length < 1200 && !endsOnBlock)
          expect(recording.warnings.join()).toContain('cut short');
      });
    },
  );

  test.each(Object.entries(FILES))(
    '%s, with a byte spoilt, lost or added, gives right samples',
    (name, file) => {
      const [bytes] = file;
      // GENEActiv has no checksum, so one digit in place of another cannot be noticed.
      const isText = name === 'GENEActiv';
      const edit = fc.constantFrom('spoil', ...(isText ? [] : ['lose', 'add']));
      check(
        2,
        fc.nat(bytes.length - 1),
        fc.integer({ min: 1, max: 255 }),
        edit,
        (at, bits, how) => {
          const middle = {
            spoil: [isText ? bits | 0x80 : bytes[at] ^ bits],
            lose: [],
            add: [bits, bytes[at]],
          }[how];
          const recording = read(
            Buffer.concat([bytes.subarray(0, at), Buffer.from(middle), bytes.subarray(at + 1)]),
          );
          if (!recording) return void expect(name).not.toContain('AX');
          const lostZone = recording.warnings.join().includes('zone');
          expect(countWrong(recording, lostZone ? [bytes, WALL, ...file.slice(2)] : file)).toBe(0);
          expect(recording.times.length).toBeGreaterThanOrEqual(900);
          if (recording.times.length < 1200) expect(recording.warnings.join()).toContain('damaged');
        },
      );
    },
  );

  test('gives no more than its bytes hold, whatever its header claims', () => {
    const claim = fc.constantFrom(0, 1, -1, 255, 65_535, 2 ** 31 - 1, 1e15, 'NaN');
    check(3, claim, fc.nat(29), (value, field) => {
      const blocks = Buffer.from(FILES['packed AX3'][0]);
      blocks.writeUInt16LE(value & 0xffff, 1024 + field);
      sealBlock(blocks.subarray(1024, 1536));
      const zip = Buffer.from(logOf(26));
      zip.writeInt32LE(value | 0, zip.indexOf('PK\x01\x02') + 16 + field);
      const info = {
        'Sample Rate': value,
        'Acceleration Scale': value,
        'Last Sample Time': ticks(2e9),
      };
      const asleep = [
        activityRecords(rows, 26),
        logRecord(3, 40, [8]),
        logRecord(26, 2e9 * (field % 2) + 40, [1]),
      ];
      const pages = geneactiv(rows, { rate: value })
        .toString()
        .replace('Pages:4', `Pages:${value}`);
      for (const bytes of [blocks, zip, bare(info), gt3x(log(...asleep), info), pages]) {
        const { times = [], values = [] } = read(bytes) ?? {};
        expect(times.length).toBeLessThan(1300);
        expect(times.every(Number.isFinite) && values.every(Number.isFinite)).toBe(true);
      }
    });
  });
});

describe('Axivity', () => {
  test("follows its blocks' times when the sensor runs slow", () => {
    const { times } = parseRecording(cwa(countsOf(12_000), { trueHz: 97 }));
    expect(
      Math.max(...times.slice(80).map((time, i) => Math.abs(time - WALL - (i + 80) / 97))),
    ).toBeLessThan(1e-3);
  });

  test('is in the zone of its header, or else of the option', () => {
    const startOf = (zone, timeZone) =>
      inspectRecording(cwa(rows, { zone }), { timeZone }).startSeconds - WALL;
    expect(
      [startOf(-1), startOf(-1, 'Asia/Tokyo'), startOf(60, 'Asia/Tokyo')].map(Math.round),
    ).toEqual([-0, -9 * 3600, -3600]);
  });

  test('is streamed through one buffer, from disk and from bytes', async () => {
    const bytes = cwa(countsOf(100_000), { packed: true });
    for (const { chunks } of [
      parseRecordingStream(bytes),
      await streamRecording(join(folderOf({ a: bytes }), 'a')),
    ]) {
      const seen = [];
      for await (const { times } of chunks) seen.push(times);
      expect(new Set(seen.map(({ buffer }) => buffer)).size).toBe(1);
      expect([seen.length, seen.reduce((sum, { length }) => sum + length, 0)]).toEqual([
        7, 100_000,
      ]);
    }
  });
});

describe('ActiGraph', () => {
  const [before, after] = [0, 100].map((second) => activityRecords(rows.slice(0, 60), 26, second));
  const secondsOf = (...records) =>
    parseRecording(gt3x(log(...records), { 'Last Sample Time': ticks(200) })).times.length / 30;

  test('repeats its last sample through idle sleep', () => {
    const { times, values } = parseRecording(
      gt3x(log(before, logRecord(3, 3, [8]), Buffer.alloc(50), after)),
    );
    expect([times.length, times[1500] - times[0]]).toEqual([102 * 30, 50]);
    expect(values.slice(3 * 1500, 3 * 1501)).toEqual(values.slice(3 * 59, 3 * 60));
    expect(secondsOf(before, after)).toBe(102);
    expect(secondsOf(before, logRecord(3, 3, [8]))).toBe(200);
  });

  test('leaves a gap for the cable, for damage and where it cannot sleep', () => {
    expect(secondsOf(before, logRecord(26, 10, [1]), after)).toBe(12);
    expect(secondsOf(before, Buffer.from('damage'), after)).toBe(4);
    expect(secondsOf(parameters(0), before, after)).toBe(4);
    const zeroed = parseWithWarnings(gt3x(log(before, Buffer.alloc(900), after)));
    expect([zeroed.times.length / 30, zeroed.warnings]).toEqual([
      4,
      [expect.stringContaining('damaged')],
    ]);
  });

  test('takes its scale from its parameters, its info or its serial number', () => {
    const countsPerG = (info, ...first) =>
      Math.round((G * rows[0][1]) / parseRecording(gt3x(log(...first, before), info)).values[1]);
    const neo = { 'Serial Number': 'NEO1' };
    expect([
      countsPerG(neo),
      countsPerG({}),
      countsPerG({ 'Acceleration Scale': '512,0' }),
      countsPerG(neo, parameters()),
    ]).toEqual([341, 256, 512, 256]);
  });

  test('turns back the axes that firmware 1.6.0 turned', () => {
    const { values } = parseRecording(
      gt3x(log(activityRecords([[256, 512, 0]], 0)), {
        'Serial Number': 'MOS2',
        Firmware: '1.6.0',
      }),
    );
    expect([...values].map((value) => Math.round(value / G))).toEqual([2, -1, 0]);
  });

  test('with counts per epoch alone says so', () => {
    expect(() => parseRecording(gt3x(log(logRecord(9, 0, [1, 2]))))).toThrow(
      'no sound raw samples',
    );
  });
});

test('GENEActiv is read with either line end and a decimal comma', () => {
  expect(
    countWrong(
      parseRecording(geneactiv(rows, { end: '\n', rate: '50,0', zone: 'GMT -04' })),
      FILES.GENEActiv,
    ),
  ).toBe(0);
});

test.each([
  ['BZh91AY&SY', 'bzip2'],
  ['SQLite format 3\0', 'SQLite'],
  ['MATLAB 5.0 MAT-file, Platform', 'MATLAB'],
  ['%PDF-1.4\n', 'a document'],
  ['\xff\xfet\0i\0', 'UTF-16'],
  ['\xa3iprotected', 'CBOR'],
  ['\x80\x04\x95\x01\x02\x03', 'a binary file'],
])('a file that starts with %j is named as %s', (start, kind) => {
  expect(() => parseRecording(Buffer.from(start, 'latin1'))).toThrow(
    expect.objectContaining({ code: 'unsupported', message: expect.stringContaining(kind) }),
  );
});

describeWithExports('files of real devices agree with other readers', () => {
  const expectedOf = (name) =>
    gunzipSync(readFileSync(exportPath(`native/${name.split('.')[0]}.expected.csv.gz`)))
      .toString()
      .split('\n')
      .filter((line) => /^-?\d/.test(line))
      .map((line) => line.split(',').map(Number));

  test.each([
    ['ax3_sample.cwa', 58_800, 197, 0],
    ['ax6_sample.cwa', 10_360, 100, 0],
    ['gnactv_sample.bin', 900, 50, -4],
    ['link.gt3x', 215_300, 100, -4, Date.UTC(2019, 8, 17, 18, 40) / 1000],
    ['neo.gt3x', 18_004, 30, -6, Date.UTC(2021, 11, 20, 11, 55) / 1000],
  ])('%s', async (name, count, rateHz, hours, start) => {
    const warnings = [];
    const { times, values, channels } = await readRecording(exportPath(`native/${name}`), {
      onWarning: (text) => warnings.push(text),
    });
    const expected = expectedOf(name);
    const worst = { time: 0, value: 0 };
    times.forEach((time, i) => {
      const wall = time + 3600 * hours;
      const row = Math.round((wall - start) * rateHz);
      const [at, ...own] = start ? [start + row / rateHz, ...expected[row]] : expected[i];
      worst.time = Math.max(worst.time, Math.abs(at - wall) * rateHz);
      own.forEach((value, axis) => {
        worst.value = Math.max(
          worst.value,
          Math.abs(values[i * channels.length + axis] / (axis < 3 ? G : Math.PI / 180) - value),
        );
      });
    });
    expect([times.length, warnings]).toEqual([count, []]);
    expect(worst.time).toBeLessThanOrEqual(1);
    expect(worst.value).toBeLessThan(0.001);
  });
});
