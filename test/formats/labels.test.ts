import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { inspectRecording, parseRecording, parseRecordings } from '../../src/formats/index.js';
import { parseTable, tableNumber } from '../../src/formats/table/table.js';
import { bytesOf, csv, parseWithWarnings, PLAIN_HEADER } from '../support/csv.js';

const fixture = (name) => ({
  name,
  bytes: readFileSync(new URL(`../fixtures/formats/${name}`, import.meta.url)),
});
const spans = ({ stretches }) =>
  stretches.map(({ start, end, label }) => [+start.toFixed(4), +end.toFixed(4), label]);
const labelled = (label) =>
  csv(`${PLAIN_HEADER},Activity`, (i, axes) => `${i / 10},${axes},${label(i)}`);

describe('a label column', () => {
  test('gives a stretch for each run; empty cells give none', () => {
    const text = labelled((i) => ['walk', '', '"sit, still"'][Math.floor(i / 10)]);
    expect(spans(parseRecording(text))).toEqual([
      [0, 1, 'walk'],
      [2, 3, 'sit, still'],
    ]);
    expect(inspectRecording(text).labels).toEqual(['walk', 'sit, still']);
  });

  test('keeps names like 10, __proto__ and none, and a label that begins like the one before', () => {
    const names = ['1', '10', '__proto__', 'none', 'A', 'a'];
    const { stretches } = parseRecording(labelled((i) => names[Math.floor(i / 5)]));
    expect(stretches.map(({ label }) => label)).toEqual(names);
  });

  test('spelled in two ways is one activity, with a warning', () => {
    const recording = parseWithWarnings(labelled((i) => (i < 3 ? 'Stair_Up' : 'stair up')));
    expect(spans(recording)).toEqual([[0, 3, 'stair up']]);
    expect(recording.warnings).toEqual(['"Stair_Up" is read as "stair up".']);
  });

  test('written as 1 and as 1.0 is one', () => {
    const { stretches } = parseRecording(labelled((i) => (i < 20 ? '1' : '1.0')));
    expect(new Set(stretches.map(({ label }) => label))).toEqual(new Set(['1']));
  });

  test('that is not UTF-8 is refused rather than garbled', () => {
    expect(() =>
      parseRecording(
        Buffer.from(
          labelled(() => 'café'),
          'latin1',
        ),
      ),
    ).toThrow('line 2: this is not UTF-8');
  });

  test('with a subject column gives one recording a person', () => {
    const recordings = parseRecordings(fixture('study.csv'));
    expect(
      recordings.map(({ subject, times, stretches }) => [subject, times.length, stretches.length]),
    ).toEqual([
      ['ana', 20, 2],
      ['bo', 20, 2],
    ]);
    expect(() => parseRecording(fixture('study.csv'))).toThrow('holds 2 recordings');
  });

  test('sorts out people whose rows alternate', () => {
    const text = csv(
      'time,user,label,x',
      (i) => `${(i >> 1) / 10},${i % 2},${i % 2 ? 'run' : 'sit'},${i % 2}.5`,
    );
    const recordings = parseRecordings(text);
    expect(recordings.map(spans)).toEqual([[[0, 1.5, 'sit']], [[0, 1.5, 'run']]]);
    expect(new Set(recordings[1].values)).toEqual(new Set([1.5]));
  });

  test('on a clock that starts again for each activity gives stretches that do not overlap', () => {
    const text = csv('time,x,label', (i) => `${(i % 15) / 10},1.5,${i < 15 ? 'sit' : 'run'}`);
    expect(parseRecordings(text).map(spans)).toEqual([[[0, 1.5, 'sit']], [[0, 1.5, 'run']]]);
  });
});

describe('a label file', () => {
  const beside = (text, recording) =>
    parseRecording(
      [recording ?? fixture('walk.csv'), { name: 'walk.labels.csv', bytes: bytesOf(text) }],
      { labelClock: recording ? undefined : 'recording' },
    );
  const dated = {
    name: 'walk.csv',
    bytes: bytesOf(csv(PLAIN_HEADER, (i, axes) => `2024-03-14 09:26:${10 + i},${axes}`)),
  };
  const origin = Date.UTC(2024, 2, 14, 9, 26, 10) / 1000;

  test('gives stretches or events', () => {
    const recording = parseRecording(
      ['walk.events.csv', 'walk.csv', 'walk.labels.csv'].map(fixture),
    );
    expect(spans(recording)).toEqual([
      [5, 8.5, 'walking'],
      [8.5, 11.25, 'stair up'],
      [12, 14.5, 'sitting'],
    ]);
    expect(recording.events).toEqual([
      { time: 8.25, label: 'stumble' },
      { time: 11.75, label: 'sit down' },
    ]);
  });

  test.each([
    '6,8.5,walk',
    '6.0\t8.5\twalk',
    '#target: walk.csv\n6,8.5,walk\n',
    '\uFEFFMy labels;;\r\n\r\nActivity;End Time;Start Time\r\nwalk;8,5;6\r\n;;\r\n',
    'Anfang,Ende,Was\n6,8.5,walk',
    'onset,duration,label\n6,2.5,walk',
    'start_ms,end_ms,label\n6000,8500,walk',
    'start,end,label\n6000,8500,walk',
    'file,start,end,label\nrun.csv,6,9,run\nwalk.csv,6,8.5,walk',
  ])('%j is one stretch', (text) => {
    expect(spans(beside(text))).toEqual([[6, 8.5, 'walk']]);
  });

  test.each([
    '2024-03-14T10:26:12+01:00,2024-03-14T09:26:20Z',
    `${origin + 2},${origin + 10}`,
    '09:26:12,09:26:20',
    '2,10',
    '00:00:02,00:00:10',
    '0:02,0:10',
  ])('"%s" is put on the clock of a dated recording', (times) => {
    expect(spans(beside(`start,end,label\n${times},walk`, dated))).toEqual([
      [origin + 2, origin + 10, 'walk'],
    ]);
  });

  test.each([
    ['start,end,label\n9,6,walk', 'line 2: the stretch ends before it starts'],
    ['start,end,label\n6,9,', 'line 2: expected a label'],
    [
      'time,label\nabout 8,fall\n9,fall',
      'line 2: expected a number for the time but found "about 8"',
    ],
    ['start,end\n6,9', 'expected the columns "start,end,label"'],
    ['start,end,label\n600,900,walk', 'all lie outside walk.csv'],
  ])('%j is an error', (text, message) => {
    expect(() => beside(text)).toThrow(message);
  });

  const withLabels = (name, text, options) =>
    parseRecording(
      [
        { name: 'day.csv', bytes: bytesOf(csv(PLAIN_HEADER, undefined, 1000)) },
        { name, bytes: bytesOf(text) },
      ],
      options,
    );

  test.each([
    ['0,8000,walk\n8000,20000,sit', 'milliseconds'],
    ['0,400,walk\n400,999,sit', 'row numbers'],
  ])('%j is not taken for seconds', (rows, guess) => {
    expect(() => withLabels('day.labels.csv', `start,end,label\n${rows}`)).toThrow(guess);
    const stated = withLabels('day.labels.csv', `start (s),end (s),label\n${rows}`, {
      labelClock: 'start',
    });
    expect(stated.stretches).toHaveLength(2);
  });

  test('with starts alone, each activity lasts until the next, but an event does not', () => {
    const text = 'start,label\n0,walk\n8,sit';
    expect(spans(withLabels('day.labels.csv', text))).toEqual([
      [0, 8, 'walk'],
      [8, 20, 'sit'],
    ]);
    expect(withLabels('day.events.csv', text).events).toHaveLength(2);
  });

  test('a start date beside the start time is not the start', () => {
    const text = 'start date,start time,end time,label\n2024-03-14,09:26:12,09:26:20,walk';
    expect(spans(beside(text, dated))).toEqual([[origin + 2, origin + 10, 'walk']]);
  });
});

describe("a label file's clock", () => {
  const NINE = Date.UTC(2024, 2, 7, 9) / 1000;
  const wall = (second, zone = '') =>
    new Date(1000 * (NINE + second)).toISOString().replace('.000Z', zone);
  const CLOCKS = {
    zoned: (second) => wall(second, '+01:00'),
    wall,
    unix: (second) => NINE + second,
    uptime: (second) => 47 + second,
  };
  /** Where the stretch lands, in seconds into a recording of three hours, or of `seconds`. */
  const placed = (clock, times, options = {}, seconds = 10_800) => {
    const text = csv(
      'time (s),x,y,z',
      (i, axes) => `${CLOCKS[clock](i * 10)},${axes}`,
      seconds / 10,
    );
    const files = [
      { name: 'a.csv', bytes: bytesOf(text) },
      { name: 'a.labels.csv', bytes: bytesOf(`start,end,label\n${times},walk`) },
    ];
    const recording = parseRecording(files, options);
    const [{ start, end }] = recording.stretches;
    return [start, end].map((time) => time - recording.times[0]);
  };
  const dates = (from, zone) => `${wall(from, zone)},${wall(from + 60, zone)}`;

  test.each([
    ['zoned', dates(600)],
    ['zoned', dates(-3000, 'Z')],
    ['zoned', '09:10:00,09:11:00', { labelClock: 'recording' }],
    ['zoned', '09:10:00,09:11:00'],
    ['wall', dates(600)],
    ['wall', dates(600, '+01:00')],
    ['wall', '600,660'],
    ['unix', dates(4200, '+01:00')],
    ['unix', dates(4200), { timeZone: 'Europe/Berlin' }],
    ['unix', '10:10:00,10:11:00', { timeZone: '+01:00' }],
    ['uptime', '647,707', { labelClock: 'recording' }],
    ['uptime', '600,660', { labelClock: 'start' }],
  ])('on a %s recording, %s with %j is its eleventh minute', (clock, times, options) => {
    expect(placed(clock, times, options)).toEqual([600, 660]);
  });

  test.each([
    ['uptime', '600,660', 'labelClock', 'both'],
    ['uptime', '0,200', 'labelClock', 'overhang', 300],
    ['wall', dates(7200, '+01:00'), 'timeZone', 'both'],
    ['wall', dates(-30), 'timeZone', 'overhang', 300],
    ['unix', dates(4200), 'timeZone', 'both'],
    ['unix', '10:10:00,10:11:00', 'timeZone', 'both'],
  ])('on a %s recording, %s asks for %s', (clock, times, option, words, seconds) => {
    expect(() => placed(clock, times, {}, seconds)).toThrow(
      expect.objectContaining({
        code: 'ambiguous',
        option,
        message: expect.stringContaining(words),
      }),
    );
  });

  test('is beyond doubt where labels span the recording, or are Unix times', () => {
    expect(placed('uptime', '0,300', {}, 300)).toEqual([0, 300]);
    expect(placed('uptime', '47,100', {}, 300)).toEqual([0, 53]);
    expect(placed('unix', `${NINE - 100},${NINE + 100}`, {}, 300)).toEqual([-100, 100]);
  });
});

describe('a table', () => {
  test('loses its title, blank rows and empty columns, and keeps its line numbers', () => {
    const table = parseTable(
      'Table 1;;;\n\n;activity;fast;;\n;"walk; slowly";0,5\n;;\n;"two\nlines";1\n;run',
    );
    expect(table.rows).toEqual([
      { line: 3, cells: ['activity', 'fast'] },
      { line: 4, cells: ['walk; slowly', '0,5'] },
      { line: 6, cells: ['two lines', '1'] },
      { line: 8, cells: ['run', ''] },
    ]);
    expect(tableNumber(table, table.rows[1], 1, 'fast')).toBe(0.5);
    expect(() => tableNumber(table, table.rows[3], 1, 'fast')).toThrow(
      'table, line 8: expected a number for fast',
    );
  });
});

test('a row of units under the header of a label file may hold only dashes', () => {
  const read = (labels) =>
    parseRecording([
      { name: 'walk.csv', bytes: 'time,acc_x,acc_y,acc_z\n0,0,0,1\n0.5,0,0,1\n1,0,0,1\n' },
      { name: 'walk.labels.csv', bytes: `start,end,label\n${labels}` },
    ]).stretches;
  expect(read('-,-,\n0,1,walking\n')).toEqual([{ start: 0, end: 1, label: 'walking' }]);
});
