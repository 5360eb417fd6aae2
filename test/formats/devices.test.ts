import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { inspectRecording, parseRecording, parseRecordings } from '../../src/formats/index.js';
import { bytesOf, csv, G, namesOf, parseWithWarnings, triad } from '../support/csv.js';

const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, bytesOf(text)])));
const stamp = (i) => new Date(1.7e12 + 20 * i).toISOString();
const summary = (text, name) => {
  const { channels, rateHz, rows } = inspectRecording(text, { name });
  const sensors = channels.filter((channel) => !/_[yz]$/.test(channel.name));
  return [
    rows,
    Math.round(rateHz),
    sensors.map((channel) => `${channel.name} ${channel.unit}`).join(', '),
  ];
};
const records = (record) => Array.from({ length: 30 }, (_, i) => record(i));

test.each([
  [
    'ActiGraph',
    csv(
      '--- Data File Created By ActiGraph GT9X date format d/M/yyyy at 50 Hz ---\nStart Time 08:00:00\nStart Date 1/2/2024\nEpoch Period (hh:mm:ss) 00:00:00\n-----',
      (_, axes) => axes,
    ),
    'acc_x g',
  ],
  [
    'GENEActiv',
    csv(
      'Device Type,GENEActiv  \nNotes,\0\0\0\nUnits,g\nUnits,deg. C\n\n',
      (i, axes) => `${stamp(i).replace(/\.(...)Z/, ':$1')},${axes},0,0,31.5`,
    ),
    'acc_x g, light lux, button null, temperature °C',
  ],
  [
    'Physics Toolbox',
    csv(
      'time;ax;ay;az;aT',
      (i, axes) =>
        `${stamp(i).slice(11, -1).replace('.', ':')};${[...axes, 1].join(';').replaceAll('.', ',')}`,
    ),
    'linear_acc_x m/s²',
  ],
  [
    'Shimmer',
    csv(
      `"sep=\t"\nS1_Timestamp_Unix_CAL\t${['Accel_LN', 'Gyro'].flatMap((s) => [...'XYZ'].map((a) => `S1_${s}_${a}_CAL`)).join('\t')}\t\nms${'\tm/(s^2)'.repeat(3)}${'\tdeg/s'.repeat(3)}\t`,
      (i, axes) => `${(1.7e12 + 20 * i).toExponential(13)}\t${[...axes, ...axes].join('\t')}\t`,
    ),
    'acc_x m/s², gyro_x deg/s',
  ],
  [
    'Xsens DOT',
    csv(
      'sep=,\nDeviceTag:,left\nOutputRate:,50Hz\n\nPacketCounter,SampleTimeFine,Acc_X,Acc_Y,Acc_Z,Gyr_X,Gyr_Y,Gyr_Z,Status',
      (i, axes) => `${i}, ${1928563 + 2e4 * i}, ${axes}, ${axes}, 0,`,
    ),
    'acc_x m/s², gyro_x deg/s',
  ],
  [
    'Xsens MT Manager',
    csv(
      '// Update Rate: 50.0Hz\nPacketCounter\tSampleTimeFine\tGyr_X\tGyr_Y\tGyr_Z',
      (i, axes) => `${i}\t\t${axes.join('\t')}`,
    ),
    'gyro_x rad/s',
  ],
  [
    'WitMotion',
    csv(
      'time\tDeviceName\tAccX(g)\tAccY(g)\tAccZ(g)\tAsX(°/s)\tAsY(°/s)\tAsZ(°/s)\tHX(uT)\tHY(uT)\tHZ(uT)',
      (i, axes) => [stamp(i), 'WT901(00:0C)', ...axes, ...axes, ...axes].join('\t'),
    ),
    'acc_x g, gyro_x deg/s, mag_x µT',
  ],
  [
    'Polar Sensor Logger',
    csv(
      'Phone timestamp;sensor timestamp [ns];X [mg];Y [mg];Z [mg]',
      (i) => `${stamp(i - (i % 10))};${599628000000000000n + 20_000_000n * BigInt(i)};1;2;990`,
    ),
    'acc_x mg',
  ],
  [
    'SensorLog',
    csv(
      `loggingTime(txt),loggingSample(N),accelerometerTimestamp_sinceReboot(s),${[...'XYZ'].map((a) => `accelerometerAcceleration${a}(G)`)},locationSpeed(m/s),label(N)`,
      (i, axes) => `${stamp(i)},${i},${600 + i / 50},${axes},-1,0`,
    ),
    'acc_x g',
  ],
  [
    'SensorLog, with its header in capitals',
    csv(
      `LOGGINGTIME(TXT),ACCELEROMETERTIMESTAMP_SINCEREBOOT(S),${[...'XYZ'].map((a) => `ACCELEROMETERACCELERATION${a}(G)`)}`,
      (i, axes) => `${stamp(i)},${600 + i / 50},${axes}`,
    ),
    'acc_x g',
  ],
  [
    'a serial monitor',
    csv('10:00:00.000 -> aX,aY,aZ', (i, axes) => `${stamp(i).slice(11, -1)} -> ${axes}`),
    'acc_x null',
  ],
  [
    'a serial plotter',
    csv('Starting up', (i, [x, y, z]) => `millis:${20 * i}\tgx:${x}\tgy:${y}\tgz:${z}`),
    'gyro_x null',
  ],
  [
    'a logger that writes its sensors in turn',
    csv('timestamp,sensor,x,y,z', (i, axes) => `${20 * i},ACC,${axes}\n${20 * i + 3},GYRO,${axes}`),
    'acc_x null, gyro_x null',
  ],
  [
    'Edge Impulse',
    JSON.stringify({
      payload: {
        interval_ms: 20,
        sensors: [...'XYZ'].map((a) => ({ name: `acc${a}`, units: 'm/s2' })),
        values: records((i) => [i % 3, null, 9.8]),
      },
    }),
    'acc_x m/s²',
  ],
  [
    'Sensor Logger, as JSON',
    JSON.stringify(
      ['Gyroscope', 'TotalAcceleration', 'Battery'].flatMap((sensor) =>
        records((i) => ({
          sensor,
          time: `${1.7e12 + 20 * i}000000`,
          seconds_elapsed: `${i / 50}`,
          ...(sensor === 'Battery' ? { level: '1' } : { z: '1', y: '2', x: '3' }),
        })),
      ),
    ),
    'acc_x m/s², gyro_x rad/s',
  ],
  [
    'JSON Lines',
    records((i) => JSON.stringify({ t: i / 50, acc: { x: 1, y: 2, z: 3 }, gyro: [4, 5, 6] })).join(
      '\n',
    ),
    'acc_x null, gyro_x null',
  ],
])('the layout of %s is understood', (_, text, sensors) => {
  expect(summary(text)).toEqual([30, 50, sensors]);
});

test('Empatica E4 gives its start and its rate as rows, and counts 64 to the g', () => {
  const start = '1551178506.000000';
  const { times, values } = parseRecording(
    csv(`${start}, ${start}, ${start}\n32.000000, 32.000000, 32.000000`, () => '0,-32,64'),
  );
  expect([times.length, times[1], values[2]]).toEqual([30, 1551178506 + 1 / 32, Math.fround(G)]);
});

test('Empatica E4 may give its start as a date', () => {
  const { times } = parseRecording(
    csv(`My watch\n${Array(3).fill('2024-03-07 09:00:00')}\n32.0,32.0,32.0`, () => '0,-32,64'),
  );
  expect([times.length, times[1]]).toEqual([30, 1709802000 + 1 / 32]);
});

test.each([
  [
    'acceleration (mg) - 2024-03-07 10:00:00 - 2024-03-07 10:49:55 - sampleRate = 5 seconds,imputed',
    (i) => `${i % 7}.5,0`,
  ],
  ['timestamp,ENMO,anglez', (i) => `${stamp(250 * i)},0.0${i % 7},-40`],
  [
    'time,acc,light,moderate-vigorous,sedentary,sleep',
    (i) => `${stamp(1500 * i)},3.${i % 7},0,0,1,0`,
  ],
  ['time,xMean,yMean,zMean,xStd', (i, axes) => `${stamp(1500 * i)},${axes},0.1`],
])('%j is refused as a summary', (header, row) => {
  expect(() => inspectRecording(csv(header, row))).toThrow('per epoch, not raw motion');
});

test('raw axes beside such a measure are no summary', () => {
  for (const axes of ['x,y,z', 'acc_x_g,acc_y_g,acc_z_g', 'X axis,Y axis,Z axis']) {
    expect(
      inspectRecording(csv(`time,${axes},ENMO`, (i, own) => `${i / 50},${own},0.${i % 7}`)).rows,
    ).toBe(30);
  }
});

test('of two devices in turn, one is chosen by a part of its name', () => {
  const text = csv('time,DeviceName,AccX(g),AccY(g),AccZ(g)', (i) =>
    [1, 2].map((n) => `${stamp(i)},WT901(00:0${n}),${n},0,0`).join('\n'),
  );
  expect(() => parseRecording(text)).toThrow(
    expect.objectContaining({
      option: 'device',
      message: expect.stringContaining('"WT901(00:02)"'),
    }),
  );
  for (const device of ['WT901(00:02)', '02']) {
    const { times, values } = parseRecording(text, { device });
    expect([times.length, values[0]]).toEqual([30, Math.fround(2 * G)]);
  }
  const moved = text.replace(/,(DeviceName|WT.*?\))(.*)/g, '$2,1,2,3,$1');
  for (const variant of [
    text,
    text.replaceAll('\n', '\r'),
    text.replace('\n', '\n-,-,g,g,g\n'),
    moved.replace('1,2,3', 'a,b,c'),
  ]) {
    const { times, values } = parseRecording(variant, { device: '01' });
    expect([times.length, values[0]]).toEqual([30, Math.fround(G)]);
  }
});

describe('an export of a teaching tool', () => {
  const takesOf = (input) =>
    parseRecordings(input).map(({ times, stretches }) => [
      times.length,
      ...stretches.map(({ label, start, end }) => `${label} ${Math.round(50 * (end - start))}`),
    ]);

  test('of micro:bit CreateAI has a recording for each take, in g at 50 Hz', () => {
    const take = (count) => ({
      data: { x: Array(count).fill(1), y: Array(count).fill(0), z: Array(count).fill(0) },
    });
    const text = JSON.stringify([
      { name: 'clap', recordings: [take(48), take(49)] },
      { name: 'still', recordings: [take(50)] },
      { name: '', recordings: [] },
    ]);
    expect(takesOf(text)).toEqual([
      [48, 'clap 48'],
      [49, 'clap 49'],
      [50, 'still 50'],
    ]);
    expect(parseRecordings(text)[0].values[0]).toBe(Math.fround(G));
    expect(() => inspectRecording(text, { rateHz: 50 })).toThrow('holds 3 labelled takes');
    const lone = JSON.stringify([{ name: 'clap', recordings: [take(48)], createdAt: 1.7e12 }]);
    expect(summary(lone)).toEqual([48, 50, 'acc_x g']);
    expect(() => parseRecordings(text.replace('"y"', '"w"'))).toThrow(
      '"0.recordings.0.data.y" is missing',
    );
  });

  test('of Edge Impulse is labelled by info.labels, or else by its names', () => {
    const sensors = [...'XYZ'].map((a) => ({ name: `acc${a}`, units: 'm/s2' }));
    const sample = JSON.stringify({
      payload: { interval_ms: 20, sensors, values: records((i) => [i % 3, 0, 9.8]) },
    });
    const labels = [
      { label: 'up', startIndex: 0, endIndex: 9 },
      { label: 'down', startIndex: 10, endIndex: 29 },
    ];
    const listed = [
      { path: 'a.json', label: { type: 'label', label: 'wave' } },
      { path: 'b.json', label: { type: 'multi-label', labels } },
    ];
    const files = {
      'testing/idle.1.ingestion-0.json': sample,
      'training/a.json': sample,
      'training/b.json': sample,
      'training/info.labels': JSON.stringify({ version: 1, files: listed }),
    };
    expect(takesOf(zip(files))).toEqual([
      [30, 'idle 30'],
      [30, 'wave 30'],
      [30, 'up 10', 'down 20'],
    ]);
    expect(() => inspectRecording(zip(files))).toThrow('holds 3 labelled takes');
  });
});

test('values under other names in a serial log are an error on their own line', () => {
  const log = csv(undefined, (i) => `${i === 5 ? 'Gyro' : 'Acc'} X: 0.${i}, Y: 2, Z: 3`);
  expect(() => parseRecording(log, { rateHz: 50 })).toThrow('line 6:');
});

test('activity counts are refused as such', () => {
  expect(() => parseRecording(csv('Epoch Period (hh:mm:ss) 00:01:00', () => '325,85,176'))).toThrow(
    'activity counts',
  );
});

describe('an export of Sensor Logger', () => {
  const sensor = (zyx, step = 10) =>
    csv('time,seconds_elapsed,z,y,x', (i) => `${1.7e12 + step * i}000000,${i / 100},${zyx}`);
  const files = (platform, standardised = false) => ({
    'walk/Accelerometer.csv': sensor('0.5,0.25,0.125'),
    'walk/Gravity.csv': sensor('9,2,1'),
    'walk/Gyroscope.csv': sensor('3,2,1'),
    'walk/GyroscopeUncalibrated.csv': sensor('7,7,7'),
    'walk/Magnetometer.csv': '',
    'walk/Annotation.csv':
      'time,seconds_elapsed,text,millisecond_press_duration\n1700000000100000000,0.1,,70\n',
    'walk/Activity.csv':
      'time,seconds_elapsed,activity,confidence\n1700000000100000000,0.1,unknown,low\n',
    'walk/StudyMetadata.json': '{"title": "Gait"}',
    'walk/Location.csv': csv(
      'time,seconds_elapsed,latitude',
      (i) => `${1.7e9 + i}000000000,${i},48.1`,
    ),
    'walk/Metadata.csv': `version,device name,platform,standardisation\n3,Phone,${platform},${standardised}\n`,
    '__MACOSX/walk/._Gravity.csv': '\0\x05\x16\x07',
  });
  const firstSample = (input) => {
    const { channels, values, events, warnings } = parseWithWarnings(input);
    expect([events, warnings]).toEqual([[], []]);
    return Object.fromEntries(channels.map(({ name }, i) => [name, values[i]]));
  };
  const gyro = { gyro_x: 1, gyro_y: 2, gyro_z: 3 };

  test('has its gravity put back, and all but motion left out', () => {
    expect(firstSample(zip(files('android')))).toEqual({
      acc_x: 1.125,
      acc_y: 2.25,
      acc_z: 9.5,
      ...gyro,
    });
    expect(inspectRecording(zip(files('android'))).notes.join()).toMatch(
      /left out: .*Location\.csv/,
    );
  });

  test('uses the total acceleration where there is one', () => {
    const total = { ...files('android'), 'walk/TotalAcceleration.csv': sensor('8,7,6') };
    expect(firstSample(zip(total))).toEqual({ acc_x: 6, acc_y: 7, acc_z: 8, ...gyro });
  });

  test('has its sign turned when the metadata says iOS and not standardised', () => {
    expect(firstSample(zip(files('ios')))).toEqual({
      acc_x: -1.125,
      acc_y: -2.25,
      acc_z: -9.5,
      ...gyro,
    });
    expect(firstSample(zip(files('ios', true))).acc_z).toBe(9.5);
  });

  const header = `time,seconds_elapsed,${['gravity', 'acceleration'].flatMap((s) => [...'XYZ'].map((a) => s + a))}`;
  const watch = csv(header, (i) => `${1.7e12 + 10 * i}000000,${i / 100},0,0,-1,0,0,-1`);

  test('keeps a watch apart from the phone', () => {
    const sample = firstSample(zip({ ...files('ios'), 'walk/WristMotion.csv': watch }));
    expect([sample.acc_z, sample.wrist_acc_z]).toEqual([-9.5, Math.fround(2 * G)]);
  });

  test('gives the sensors of a placement or a device under their plain names', () => {
    const both = zip({ ...files('ios'), 'walk/WristMotion.csv': watch });
    const zOf = (options) => {
      const recording = parseRecording(both, options);
      return [namesOf(recording).includes('wrist_acc_z'), recording.values[2]];
    };
    expect(zOf({ placement: 'wrist' })).toEqual([false, Math.fround(2 * G)]);
    expect(zOf({ device: 'wrist' })).toEqual([false, Math.fround(2 * G)]);
    expect(zOf({ device: 'phone' })).toEqual([false, -9.5]);
    expect(zOf({ placement: 'body' })[1]).toBe(-9.5);
  });

  test.each([
    ['1.50.0', undefined, 2 * G],
    ['1.50.0', '-g', 2 * G],
    ['1.50.0', '+m/s2', -2],
    ['1.63.0', undefined, -2],
    ['1.63.0', '-g', 2 * G],
  ])('of a standardised watch from version %s, with units %s', (version, units, z) => {
    const metadata = `platform,appVersion,standardisation\nios,${version},true\n`;
    const { values } = parseRecording(zip({ 'WristMotion.csv': watch, 'Metadata.csv': metadata }), {
      units,
    });
    expect(values[2]).toBeCloseTo(z, 4);
  });

  test('under a name that tells no sensor has no unit', () => {
    expect(parseRecording(sensor('1,2,3'), { name: 'walk.csv' }).channels[0].unit).toBeNull();
  });

  test('with a bad row in a sensor is an error that names the entry', () => {
    const damaged = { ...files('android'), 'walk/Gravity.csv': `${sensor('9,2,1')}oops\n` };
    expect(() => parseRecording(zip(damaged), { name: 'a.zip' })).toThrow(
      'a.zip/walk/Gravity.csv, line 32',
    );
  });
});

test('an export of phyphox is read without its meta folder', () => {
  const recording = parseRecording(
    zip({
      'Raw Data.csv': csv(`"Time (s)",${[...'xyz'].map((a) => `"Acceleration ${a} (m/s^2)"`)}`),
      'meta/device.csv': '"property","value"\n"version","1.1"\n"accelerometer Range","78.4"\n',
      'meta/time.csv':
        '"event","experiment time","system time"\n"START",0.0,1.7E9\n"PAUSE",0.6,1.7E9\n',
    }),
  );
  expect(recording).toMatchObject({ times: { length: 30 }, events: [] });
  expect(namesOf(recording)).toEqual(triad('acc'));
});

test('the pauses of phyphox, in which its clock stands still, are gaps', () => {
  const { times, stretches } = parseRecording(
    zip({
      'Raw Data.csv': csv('Time (s),x,y,z', (i, axes) => `${i / 2},${axes}`),
      'labels.csv': 'start,end,label\n11,13,walk',
      'meta/time.csv':
        'event;experiment time;system time\nSTART;0E0;1,7E9\nPAUSE;1E1;1,70000001E9\nSTART;1E1;1,70000361E9\n',
    }),
  );
  expect([times[19], times[20], stretches[0].start]).toEqual([9.5, 3610, 3611]);
});

describe('several files', () => {
  const ramp = (name, unit, rateHz, start, count, skip = () => false) => ({
    name,
    bytes: bytesOf(
      csv(
        `time,x (${unit}),y (${unit}),z (${unit})`,
        (i) => (skip(i) ? '' : `${start + i / rateHz},${start + i / rateHz},0,0`),
        count,
      ),
    ),
  });

  test('are interpolated to the clock of the clearly faster one, over many chunks', () => {
    const merged = parseRecording([
      ramp('a.csv', 'm/s2', 25, 0.013, 5000),
      ramp('b.csv', 'rad/s', 100, 0, 20_000),
    ]);
    expect(namesOf(merged)).toEqual([...triad('acc'), ...triad('gyro')]);
    expect(merged.times).toHaveLength(20_000);
    const errors = merged.times
      .slice(2, -3)
      .map((time, i) => Math.abs(merged.values[6 * (i + 2)] - time));
    expect(Math.max(...errors)).toBeLessThan(1e-4);
    expect([merged.values[0], merged.values.at(-6)]).toEqual([NaN, NaN]);
  });

  test('invent nothing across a gap, and report time that is left out', () => {
    const { values, warnings } = parseWithWarnings([
      ramp('a.csv', 'm/s2', 50, 0, 200),
      ramp('b.csv', 'rad/s', 50, 0, 400, (i) => i > 50 && i < 100),
    ]);
    expect([values[6 * 50 + 3], values[6 * 75 + 3], values[6 * 100 + 3]]).toEqual([1, NaN, 2]);
    expect(warnings).toEqual([expect.stringContaining('b.csv: left out 4.0 s')]);
  });

  test('that share no time, or hold the same sensor, are not one recording', () => {
    const walk = ramp('walk.csv', 'g', 50, 0, 30);
    expect(() => parseRecording([walk, ramp('b.csv', 'rad/s', 50, 99, 30)])).toThrow(
      'share no time',
    );
    expect(() => parseRecording([walk, { ...walk, name: 'run.csv' }])).toThrow('both hold acc');
    const places = parseRecording([
      { ...walk, name: 'wrist.csv' },
      { ...walk, name: 'ankle.csv' },
    ]);
    expect(namesOf(places)).toEqual([...triad('wrist_acc'), ...triad('ankle_acc')]);
  });
});

describe('a zip', () => {
  const packed = () => Buffer.from(zipSync({ 'a.csv': bytesOf(csv('time,x,y,z')) }, { level: 0 }));

  test('that would unpack past the limit is refused from its directory', () => {
    const bytes = packed();
    bytes.writeUInt32LE(2 ** 31, bytes.indexOf('PK\x01\x02') + 24);
    expect(() => parseRecording(bytes)).toThrow(expect.objectContaining({ code: 'limit' }));
  });

  test('that is cut short, holds no samples or is a workbook says so', () => {
    expect(() => parseRecording(packed().subarray(0, 99))).toThrow('damaged or cut short');
    expect(() => parseRecording(zip({ 'a.jpg': 'x' }))).toThrow('no file of samples');
    expect(() => parseRecording(zip({ 'xl/workbook.xml': 'x' }))).toThrow('Save the sheet as CSV');
  });

  test('of a compression that we lack, or with a password, is not called damaged', () => {
    const changed = (field, value) => {
      const bytes = packed();
      bytes[bytes.indexOf('PK\x01\x02') + field] = value;
      return () => parseRecording(bytes);
    };
    expect(changed(10, 12)).toThrow('"a.csv" is compressed with bzip2');
    expect(changed(8, 1)).toThrow('"a.csv" has a password');
  });

  test('whose content was altered is refused', () => {
    const bytes = packed();
    bytes[bytes.indexOf('-0.200') + 3]++;
    expect(() => parseRecording(bytes)).toThrow('damaged');
  });
});

test('JSON that is cut short or holds no samples says so', () => {
  expect(() => parseRecording('{"payload": {"values": [[1,')).toThrow('damaged or cut short');
  expect(() => parseRecording('{"name": "x"}')).toThrow('a list of samples');
});

test('a GENEActiv file whose columns were moved or deleted is not read by position', () => {
  const edited = (row) => csv('Device Type,GENEActiv\nUnits,g\n', (i, axes) => row(stamp(i), axes));
  for (const row of [
    (time, axes) => `${axes},0,0,31.5,${time}`,
    (time, axes) => `7,${time},${axes},0,0,31.5`,
    (time, axes) => `${time},${axes},31.5`,
  ]) {
    expect(() => parseRecording(edited(row))).toThrow(
      /not as this device writes them.*columns option/,
    );
  }
  expect(namesOf(parseRecording(edited((time, axes) => `${time},${axes}`)))).toEqual(triad('acc'));
});

test('the "linear acceleration" of a ROS message includes gravity', () => {
  const names = ['orientation', 'angular_velocity', 'linear_acceleration'].flatMap((name) =>
    [...'xyz'].map((axis) => `field.${name}.${axis}`),
  );
  const { channels } = parseRecording(
    csv(`%time,field.header.stamp,${names}`, (i, axes) => {
      const time = 1.7e18 + 2e7 * i;
      return `${time},${time},${axes},${axes},${axes}`;
    }),
  );
  expect(channels).toEqual([
    ...triad('acc').map((name) => ({ name, unit: 'm/s²' })),
    ...triad('gyro').map((name) => ({ name, unit: 'rad/s' })),
  ]);
});

test('a declared unit tells the sensor of triads that are named by place, or of the only one', () => {
  const read = (stems) =>
    parseRecording(
      csv(`time,${stems.flatMap(triad)}`, (i, axes) => `${i / 50},${stems.map(() => axes)}`),
      { units: 'g' },
    );
  expect(namesOf(read(['back', 'thigh']))).toEqual([...triad('back_acc'), ...triad('thigh_acc')]);
  expect(read(['attr']).channels[0]).toEqual({ name: 'acc_x', unit: 'm/s²' });
  expect(read(['acc', 'position']).channels[3]).toEqual({ name: 'position_x', unit: null });
});
