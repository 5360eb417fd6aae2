import { afterEach, describe, expect, test, vi } from 'vitest';
import { inspectRecording, parseRecording } from '../../src/formats/index.js';
import { slidingWindows } from '../../src/signal/sliding-windows.js';
import { csv, namesOf, triad } from '../support/csv.js';

const AXES = 'x (g),y (g),z (g)';
const START = Date.UTC(2024, 2, 14, 21, 59, 59, 700);
const iso = (i) => new Date(START + 20 * i).toISOString();
const read = (name, time, options) =>
  parseRecording(
    csv(`${name},${AXES}`, (i, axes) => `${time(i)},${axes}`),
    options,
  );

function expectTimes(recording, start, step = 0.02) {
  expect(namesOf(recording)).toEqual(triad('acc'));
  expect(recording.times).toHaveLength(30);
  recording.times.forEach((time, i) => expect(time).toBeCloseTo(start + i * step, 5));
}

afterEach(() => vi.unstubAllEnvs());

describe.each(['UTC', 'America/St_Johns', 'Asia/Tokyo'])(
  'written times, on a machine in %s',
  (zone) => {
    const swap = (pattern, replacement) => (i) => iso(i).replace(pattern, replacement);
    const DATE = /2024-03-14T(.*)Z/;

    test.each(
      [
        iso,
        swap(DATE, '2024-03-14 $1'),
        swap(DATE, '2024/3/14 $1 UTC'),
        swap(DATE, '14.03.2024 $1'),
        swap(DATE, '14/03/2024 $1'),
        swap(DATE, '3/14/24 $1'),
        swap(DATE, '14-Mar-2024 $1'),
        swap(DATE, '"Thu, 14 Mar 2024 $1 GMT"'),
        swap(DATE, '"March 14, 2024 $1"'),
        swap(/\.(\d+)Z/, ':$1'),
        swap(/\.(\d+)Z/, '.$1000000'),
        swap(/[-:]/g, ''),
        swap(/:/g, '.'),
        (i) => `"${iso(i).replace('.', ',')}"`,
        (i) => iso(i + 5.5 * 180_000).replace('Z', '+05:30'),
        (i) => iso(i - 4 * 180_000).replace('Z', ' -0400'),
        (i) => iso(i).replace(/T(\d\d)(.*)Z/, (_, hour, rest) => ` ${hour - 12}${rest} PM`),
      ].map((time) => [time(0), time]),
    )('%s', (_, time) => {
      vi.stubEnv('TZ', zone);
      expectTimes(read('timestamp', time), START / 1000);
    });
  },
);

test('a date and a time in two columns are one time', () => {
  expectTimes(
    read('Date,Time', (i) => iso(i).replace('T', ',')),
    START / 1000,
  );
  const spaced = csv(undefined, (i, axes) => `${iso(i).replace('T', ' ')} ${axes.join(' ')}`);
  expectTimes(parseRecording(spaced), START / 1000);
});

test('a time of day runs on past midnight', () => {
  expectTimes(
    read('time', (i) => iso(i + 360_000).slice(11, -1)),
    86399.7,
  );
});

test('minutes and seconds, as a spreadsheet leaves them, run on past the hour', () => {
  expectTimes(
    read('time', (i) => iso(i).slice(14, -1)),
    3599.7,
  );
});

test('time elapsed as pandas writes it runs on past a day', () => {
  expectTimes(
    read('time', (i) => `${i < 15 ? 0 : 1} days ${iso(i + 360_000).slice(11, -1)}`),
    86399.7,
  );
});

test('milliseconds after a colon need no padding', () => {
  expectTimes(
    read('time', (i) => `10:00:00:${20 * i}`),
    36000,
  );
});

describe('a date that could be day or month first', () => {
  const time = (i) => `01/02/2024 ${iso(i).slice(11, -1)}`;

  test('is an error that names the line and the option', () => {
    expect(() => read('time', time)).toThrow(
      expect.objectContaining({
        code: 'ambiguous',
        message: expect.stringMatching(/line 2: .*"01\/02\/2024".*dateOrder option/),
      }),
    );
  });

  test('is settled by the option, by a later date or by the preamble', () => {
    const day = ({ times }) => new Date(times[0] * 1000).toISOString().slice(0, 10);
    expect(day(read('time', time, { dateOrder: 'dmy' }))).toBe('2024-02-01');
    expect(day(read('time', time, { dateOrder: 'mdy' }))).toBe('2024-01-02');
    expect(day(read('time', (i) => time(i).replace('01', i < 20 ? '12' : '13')))).toBe(
      '2024-02-12',
    );
    expect(day(read('date format M/d/yyyy\ntime', time))).toBe('2024-01-02');
  });

  test('that does not exist is an error', () => {
    expect(() => read('time', (i) => iso(i).replace('03-14', i < 9 ? '02-28' : '02-30'))).toThrow(
      'line 11',
    );
  });
});

describe('numeric times', () => {
  test.each([
    ['time', 0, 1],
    ['time', 1.7e9, 1],
    ['timestamp', 1.7e9, 1e3],
    ['timestamp', 1.7e9, 1e6],
    ['timestamp', 1.7e9, 1e9],
    ['time', 52, 1e3],
    ['t', 52, 1e6],
    ['timestamp', 1700, 1e9],
    ['timestamp', 1700, 1e6],
    ['Time [ms]', 0, 1e3],
    ['elapsed_us', 0, 1e6],
    ['millis', 3, 1e3],
    ['timeMs', 3, 1e3],
    ['Zeit (s)', 3, 1],
    ['time (min)', 60, 1 / 60],
  ])('"%s" from %d s, at %d ticks a second', (name, start, perSecond) => {
    expectTimes(
      read(name, (i) => start * perSecond + (i * perSecond) / 50),
      start,
    );
  });

  test('nanoseconds above 2^53 give the nearest number of seconds', () => {
    const nanoseconds = (i) => String(1772619244507756501n + 10_030_907n * BigInt(i));
    const expected = Float64Array.from({ length: 30 }, (_, i) => Number(`${nanoseconds(i)}e-9`));
    expect(read('time', nanoseconds).times).toEqual(expected);
  });

  test('a step that fits two units is an error that the option settles', () => {
    expect(() => read('timestamp', (i) => 1000 * i)).toThrow('timeUnit option');
    expectTimes(
      read('timestamp', (i) => 1000 * i, { timeUnit: 'us' }),
      0,
      0.001,
    );
    expect(() => read('time (ticks)', (i) => 328 * i)).toThrow('timeUnit option');
    expect(() => read('timestamp', (i) => i)).toThrow('rateHz option');
    expectTimes(
      read('timestamp', (i) => i, { rateHz: 50 }),
      0,
    );
  });

  test.each([0, 1])(
    'milliseconds stamped on arrival, %d apart in packets of 100, are told by their mean step',
    (apart) => {
      const text = csv(
        `time,${AXES}`,
        (i, axes) => `${2000 * Math.floor(i / 100) + apart * (i % 100)},${axes}`,
        500,
      );
      expect(parseRecording(text).times[400]).toBe(8);
    },
  );

  test('the ticks of .NET and Windows are 100 ns', () => {
    for (const first of [638460052130000000n, 133548820130000000n]) {
      const { times } = read('time', (i) => first + 200_000n * BigInt(i));
      expect(times[25] - times[0]).toBeCloseTo(0.5, 4);
    }
  });

  test('the option corrects a header whose unit gives no rate of a sensor', () => {
    expectTimes(
      read('time (s)', (i) => 20 * i, { timeUnit: 'ms' }),
      0,
    );
    expect(() => read('time (ms)', (i) => i / 50)).toThrow(/gives 50000 Hz.*timeUnit option/);
    expectTimes(
      read('time (ms)', (i) => i / 50, { timeUnit: 's' }),
      0,
    );
    expectTimes(
      read('time (ms)', (i) => i / 50, { timeUnit: 'ms' }),
      0,
      2e-5,
    );
  });

  test('a header whose unit fits outranks the option, with a warning', () => {
    const onWarning = vi.fn();
    expectTimes(
      read('time (ms)', (i) => 20 * i, { timeUnit: 'us', onWarning }),
      0,
    );
    expect(onWarning).toHaveBeenCalledWith(expect.stringMatching('unit that it states, at 50 Hz'));
  });

  test.each([
    ['time (s)', 1e3],
    ['timestamp_ms', 1],
    ['timestamp_ms', 1e9],
    ['time (ns)', 1e3],
  ])('Unix time under "%s" at %d ticks a second is told by its size', (name, perSecond) => {
    const onWarning = vi.fn();
    expectTimes(
      read(name, (i) => (1.7e9 + i / 50) * perSecond, { onWarning }),
      1.7e9,
    );
    expect(onWarning).toHaveBeenCalledOnce();
  });

  test.each([
    ['timestamp,timestamp_ms', (second, ms) => `${1.7e9 + second},${ms}`],
    ['secs,nsecs', (second, ms) => `${1.7e9 + second},${ms * 1e6}`],
    ['Date,Time,ms', (second, ms) => `2023-11-14,22:13:${20 + second},${ms}`],
  ])('of "%s" the part of a second is neither the clock nor a sensor', (names, write) => {
    const recording = parseRecording(
      csv(
        `${names},${AXES}`,
        (i, axes) => `${write(Math.floor(i / 50), (i % 50) * 20)},${axes}`,
        500,
      ),
    );
    expect(namesOf(recording)).toEqual(triad('acc'));
    expect([recording.times[0], recording.times[450]]).toEqual([1.7e9, 1.7e9 + 9]);
    expect(slidingWindows(recording, { rateHz: 50, seconds: 3 }).starts).toHaveLength(3);
  });

  test.each([
    ['delta_time', (i) => (19 + (i % 3)) / 1000],
    ['dt (ms)', (i) => 19 + (i % 3)],
    ['hour,minute,second', (i) => `9,26,${(50 + i / 50).toFixed(2)}`],
  ])('"%s" is no clock, so the rate is asked for', (names, time) => {
    expect(() => read(names, time)).toThrow('rateHz option');
    expectTimes(read(names, time, { rateHz: 50 }), 0);
  });

  test('of several time columns the finest is the clock, and none is a sensor', () => {
    expectTimes(
      read('date time,uptime (ms)', (i) => `${iso(i).slice(0, 19)},${20 * i}`),
      Math.floor(START / 1000),
    );
    expectTimes(
      read('local time,epoch', (i) => `${iso(i + 180_000).slice(0, -1)},${START + 20 * i}`),
      START / 1000,
    );
    expectTimes(
      read('elapsed (s),epoch', (i) => `${i / 50},${START + 20 * i}`),
      START / 1000,
    );
  });

  test('sensors side by side on clocks of their own are not read as if in step', () => {
    const text = csv(
      't acc,ax,ay,az,t gyro,gx,gy,gz',
      (i, axes) => `${i / 50},${axes},${i / 20},${axes}`,
    );
    expect(() => parseRecording(text)).toThrow('different rates');
  });
});

describe('a file with no time column', () => {
  const text = csv(AXES, (_, axes) => axes);

  test.each([
    'Sample rate: 50 Hz',
    '# sampling_frequency = 50',
    'Sampling Rate (Hz),50',
    'Recorded at 50 Hz, low-pass at 20 Hz',
    'Filter cutoff frequency: 20 Hz\nfs=50',
    'Sample interval: 20 ms',
  ])('takes its rate from %j', (preamble) => {
    expectTimes(parseRecording(`${preamble}\n${text}`), 0);
  });

  test('needs the rate otherwise', () => {
    expect(() => parseRecording(`Heart rate: 70\n${text}`)).toThrow('rateHz option');
    expectTimes(parseRecording(text, { rateHz: 50 }), 0);
    expect(() => parseRecording(text, { rateHz: 0 })).toThrow('rateHz');
  });
});

test('repeats, gaps and clock jumps are kept, and counted apart from the rate', () => {
  const times = [0, 0.02, 0.04, 0.04, 0.08, 5, 5.02, 5.04, 1, 1.02];
  const text = csv(`time,${AXES}`, (i, axes) => `${times[i]},${axes}`, times.length);
  expect([...parseRecording(text).times]).toEqual(times);
  expect(inspectRecording(text)).toMatchObject({
    rows: 10,
    gaps: 2,
    rateHz: 50,
    durationSeconds: 5.06,
  });
});

test('stamps in whole seconds give the true rate', () => {
  const text = csv(`time,${AXES}`, (i, axes) => `${1.7e9 + Math.floor(i / 50)},${axes}`, 400);
  expect(inspectRecording(text).rateHz).toBe(50);
});

describe('a stated zone', () => {
  const NINE = Date.UTC(2024, 2, 7, 9) / 1000;
  const wall = (i) => new Date(1000 * NINE + 20 * i).toISOString().slice(0, -1);
  const ZONES = [
    ['GMT -04', -4],
    ['UTC+5:30', 5.5],
    ['+0100', 1],
    ['UTC−3.5', -3.5],
    ['Asia/Tokyo', 9],
    ['CET', 1],
    ['PST', -8],
    ['UTC', 0],
  ];

  test.each(ZONES)(
    '%s counts after a time, above the table, in a header, in a column and as the option',
    (zone, hours) => {
      const start = NINE - 3600 * hours;
      expectTimes(
        read('time', (i) => `${wall(i)} ${zone}`),
        start,
      );
      expectTimes(read(`Time Zone,${zone}\ntime`, wall), start);
      expectTimes(read(`time (${zone})`, wall), start);
      expectTimes(
        read('time,timezone', (i) => `${wall(i)},${zone}`),
        start,
      );
      expectTimes(read('time', wall, { timeZone: zone }), start);
    },
  );

  test.each([
    ['# timezone: (UTC-05:00) Eastern Time (US & Canada)\nStart: 2024-03-07 04:00:00'],
    ['tz = Eastern Standard Time\nDate: 2024-03-07\nStart time: 04:00:00'],
    ['Recording started at 2024-03-07T10:00:00+01:00'],
    ['Start time: 1709802000000'],
  ])('and a start, as in %j, time a file with no clock', (preamble) => {
    expectTimes(
      parseRecording(
        csv(`${preamble}\n${AXES}`, (_, axes) => axes),
        { rateHz: 50 },
      ),
      NINE,
    );
  });

  test('with summer time runs on through the hour that comes twice', () => {
    const minute = (i) =>
      `2024-10-27 ${['01:30', '02:00', '02:30', '02:55', '02:00', '02:30', '03:00'][i]}:00`;
    const { times } = parseRecording(
      csv(`time,${AXES}`, (i, axes) => `${minute(i)},${axes}`, 7),
      { timeZone: 'Europe/Berlin' },
    );
    expect([...times].map((time) => (time - times[0]) / 60)).toEqual([0, 30, 60, 85, 90, 120, 150]);
  });

  test('that stands for several is settled by the option', () => {
    const time = (i) => `${wall(i)} CST`;
    expect(() => read('time', time)).toThrow(
      expect.objectContaining({ code: 'ambiguous', option: 'timeZone' }),
    );
    expectTimes(read('time', time, { timeZone: 'Asia/Shanghai' }), NINE - 8 * 3600);
    expect(() => read('time', wall, { timeZone: 'Mars/Olympus' })).toThrow('which time zone');
  });
});

test.each([
  ['micros', 1e6, 2 ** 32, 0],
  ['micros', 1e6, 2 ** 32, -(2 ** 31)],
  ['time (ms)', 1e3, 2 ** 16, 0],
  ['time (us)', 1e6, 2 ** 24, 0],
  ['time (ms)', 1e3, 86_400_000, 0],
])('"%s" at %d a second runs on where it wraps after %d', (name, perSecond, range, lowest) => {
  const first = range - 0.25 * perSecond;
  expectTimes(
    read(name, (i) => lowest + ((first + (i * perSecond) / 50) % range)),
    (lowest + first) / perSecond,
  );
});

describe('of two clocks', () => {
  const timesOf = (dated, own) =>
    parseRecording(
      csv(`date,uptime (us),${AXES}`, (i, axes) => `${dated(i)},${own(i)},${axes}`, 1000),
    ).times;
  const stalled = (i) => (i >= 600 && i < 650 ? 650 : i);

  test.each([
    ['written', (i) => iso(stalled(i))],
    ['Unix', (i) => START + 20 * i + (i % 10 === 5 ? 9 : 0)],
  ])('the even one times the samples, and a %s one anchors them', (_, dated) => {
    const times = timesOf(dated, (i) => 5e9 + 20_000 * i);
    times.forEach((time, i) => expect(time).toBeCloseTo(START / 1000 + i / 50, 5));
  });

  test('the dated one tells where the other started again or stood still', () => {
    for (const own of [(i) => 20_000 * (i % 500), (i) => 20_000 * i]) {
      const times = timesOf((i) => iso(i < 500 ? i : i + 5000), own);
      expect(times[999] - times[0]).toBeCloseTo(119.98, 5);
    }
  });
});

describe('rows out of order', () => {
  const parse = (rowAt) =>
    parseRecording(csv(`time,${AXES}`, (i, axes) => `${rowAt(i) / 50},${axes}`, 3000));
  const swapped = (size) => (i) => (Math.floor(i / size) ^ 1) * size + (i % size);

  test.each([
    ['long batches', swapped(150)],
    ['short batches', swapped(10)],
    ['newest first', (i) => 3000 - i],
    ['shuffled', (i) => (i * 1237) % 3000],
  ])('as %s are refused', (_, rowAt) => {
    expect(() => parse(rowAt)).toThrow('rows are out of order');
  });

  test.each([
    ['one swapped packet', (i) => (i < 20 ? swapped(10)(i) : i)],
    ['one wild stamp', (i) => (i === 100 ? 1e6 : i)],
    ['a clock that starts again', (i) => i % 500],
    ['jitter', (i) => i + 1.5 * Math.sin(2 * i)],
  ])('are not what %s is taken for', (_, rowAt) => {
    expect(parse(rowAt).times).toHaveLength(3000);
  });
});
