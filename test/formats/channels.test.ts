import { describe, expect, test } from 'vitest';
import { inspectRecording, parseRecording } from '../../src/formats/index.js';
import { csv, G, namesOf, parseWithWarnings, PLAIN_HEADER, triad } from '../support/csv.js';

const headerOf = (pattern) =>
  `time,${['x', 'y', 'z'].map((axis) => pattern.replace('@', axis).replace('#', axis.toUpperCase()))}`;
const six = (header) => csv(header, (i, axes) => `${i / 50},${axes},${axes}`);
const unitsOf = ({ channels }) =>
  channels.filter((_, i) => i % 3 === 0).map(({ name, unit }) => `${name} ${unit}`);

test.each([
  ['acc# [m/s^2]', 'acc', 'm/s²'],
  ['Accelerometer # (G)', 'acc', 'g'],
  ['accel@', 'acc', null],
  ['ACC#(mg)', 'acc', 'mg'],
  ['a@', 'acc', null],
  ['a_@ (m/s²)', 'acc', 'm/s²'],
  ['@_acc', 'acc', null],
  ['@accel', 'acc', null],
  ['acc_@_g', 'acc', 'g'],
  ['acc_@_ms2', 'acc', 'm/s²'],
  ['accel_@_m_s2', 'acc', 'm/s²'],
  ['Acceleration # in m/s2', 'acc', 'm/s²'],
  ['Acceleration(#) (g)', 'acc', 'g'],
  ['Beschleunigung @ (m/s^2)', 'acc', 'm/s²'],
  ['@-axis (g)', 'acc', 'g'],
  ['g@ (g)', 'acc', 'g'],
  ['total_acc_@', 'acc', null],
  ['accelerationIncludingGravity.@', 'acc', null],
  ['acc_@ (raw)', 'acc', null],
  ['Shimmer_8665_Accel_LN_#_CAL (m/(s^2))', 'acc', 'm/s²'],
  ['wrist_acc_@ (g)', 'wrist_acc', 'g'],
  ['LeftAnkleAcc# (g)', 'left_ankle_acc', 'g'],
  ['linear_acc_@ (g)', 'linear_acc', 'g'],
  ['userAcceleration.@', 'linear_acc', null],
  ['FreeAcc_#', 'linear_acc', null],
  ['Gravity # (m/s^2)', 'gravity', 'm/s²'],
  ['gravity@', 'gravity', null],
  ['gyro_@_dps', 'gyro', 'deg/s'],
  ['gyro_@_rad_s', 'gyro', 'rad/s'],
  ['g@', 'gyro', null],
  ['Gy#', 'gyro', null],
  ['rotationRate.@', 'gyro', null],
  ['Angular velocity #(°/s)', 'gyro', 'deg/s'],
  ['# (rad/s)', 'gyro', 'rad/s'],
  ['Magnetic field @ (µT)', 'mag', 'µT'],
  ['mag_@ (G)', 'mag', 'G'],
  ['position_@ (m)', 'position', 'm'],
])('columns like "%s" are %s in %s', (pattern, sensor, unit) => {
  const { channels } = inspectRecording(csv(headerOf(pattern)));
  expect(channels).toMatchObject(triad(sensor).map((name) => ({ name, unit })));
});

test('other numeric columns follow the motion sensors, with their own units', () => {
  const text = csv(
    'Heart Rate (bpm),gz,gy,gx,T (°C),time,ax,ay,az,Größe',
    (i, axes) => `7${i % 3},${axes},21.5,${i / 50},${axes},4`,
  );
  const recording = parseRecording(text);
  expect(namesOf(recording)).toEqual([
    ...triad('acc'),
    ...triad('gyro'),
    'heart_rate',
    't',
    'größe',
  ]);
  expect(recording.channels[6].unit).toBe('bpm');
  expect([...recording.values.subarray(0, 9)]).toEqual(
    [0, -0.2, 1, 1, -0.2, 0, 70, 21.5, 4].map(Math.fround),
  );
});

test('two sensors of a kind keep their places, or what else tells them apart', () => {
  const names = (a, b) => namesOf(parseRecording(six(`time,${triad(a)},${triad(b)}`)));
  expect(names('wrist_acc', 'acc_ankle')).toEqual([...triad('wrist_acc'), ...triad('ankle_acc')]);
  expect(names('imu2_acc', 'imu1_acc')).toEqual([...triad('acc'), ...triad('imu2_acc')]);
});

test.each([
  '时间,加速度X(g),加速度Y(g),加速度Z(g),角速度X(°/s),角速度Y(°/s),角速度Z(°/s)',
  'Czas (s),Przyspieszenie x (g),Przyspieszenie y (g),Przyspieszenie z (g),Obrót x (dps),Obrót y (dps),Obrót z (dps)',
  ',Accelerometer (g),,,Gyroscope (deg/s),,\ntime,x,y,z,x,y,z',
  'time,x,y,z,x,y,z\ns,g,g,g,deg/s,deg/s,deg/s',
])('the header %j names time, an accelerometer and a gyroscope', (header) => {
  const inspection = inspectRecording(six(header));
  expect([inspection.rateHz, ...unitsOf(inspection)]).toEqual([50, 'acc_x g', 'gyro_x deg/s']);
});

test('sensors that fill a row in turn are missing on the rows of the other', () => {
  const row = (i, axes) => (i % 4 ? `${i / 50},${axes},,,` : `${i / 50},,,,${axes}`);
  const { channels } = inspectRecording(csv(`time,${triad('acc')},${triad('gyro')}`, row));
  expect(channels.map(({ missing }) => missing)).toEqual([8, 8, 8, 22, 22, 22]);
});

test('the file name tells the sensor of a bare x, y, z, unless the unit says otherwise', () => {
  const first = (pattern, name) =>
    parseRecording(csv(headerOf(pattern)), { name }).channels[0].name;
  expect(first('@', 'data/run1_gyro.csv')).toBe('gyro_x');
  expect(first('@ (m/s^2)', 'Linear Acceleration.csv')).toBe('linear_acc_x');
  expect(first('@ (g)', 'no_gyro.csv')).toBe('acc_x');
  expect(first('@', 'gyro/maggie.csv')).toBe('acc_x');
});

describe('a unit that the file does not tell', () => {
  test('is null, whatever the size of the values, and inspect names the option', () => {
    expect(unitsOf(parseRecording(six(undefined)))).toEqual(['acc_x null', 'gyro_x null']);
    expect(inspectRecording(six(undefined)).notes.join()).toContain('units option');
  });

  test.each([
    ['g', ['acc_x g', 'gyro_x null']],
    ['g,deg/s', ['acc_x g', 'gyro_x deg/s']],
    ['acc=m/s2, gyro=rad/s', ['acc_x m/s²', 'gyro_x rad/s']],
    ['gyro=dps', ['acc_x null', 'gyro_x deg/s']],
    ['acc=g,mag=uT', ['acc_x g', 'mag_x µT']],
    ['linear_acc=g', ['linear_acc_x g', 'gyro_x null']],
  ])('is settled by "%s"', (units, expected) => {
    expect(unitsOf(inspectRecording(six(undefined), { units }))).toEqual(expected);
  });

  test('unnamed triads are named in the order of the option', () => {
    const text = csv(undefined, (i) => `${i / 50},1,2,3,4,5,6`);
    expect([...parseRecording(text, { units: 'rad/s,m/s2' }).values.subarray(0, 6)]).toEqual([
      4, 5, 6, 1, 2, 3,
    ]);
  });

  test('with unit and sign declared, phones that report -1.01 and +9.9 agree', () => {
    const z = (value, units) => parseRecording(`time,x,y,z\n0,0,0,${value}\n`, { units }).values[2];
    expect(z(-1.01, '-g')).toBeCloseTo(z(1.01 * G, 'm/s2'), 5);
    expect(z(16384, 'g/16384')).toBeCloseTo(G, 5);
    expect(z(250, '0.004g')).toBeCloseTo(G, 5);
  });

  test('a unit in the file outranks the option, with a warning; the sign still applies', () => {
    const { values, warnings } = parseWithWarnings(csv(PLAIN_HEADER), { units: 'm/s2' });
    expect([values[2], warnings]).toEqual([
      Math.fround(G),
      [expect.stringContaining('acc is read in g')],
    ]);
    expect(parseRecording(csv(PLAIN_HEADER), { units: '-g' }).values[2]).toBe(Math.fround(-G));
  });

  test.each(['furlongs', 'acc=deg/s', 'acc=', 'g/0'])('"%s" is refused as units', (units) => {
    expect(() => parseRecording(six(undefined), { units })).toThrow('units option');
  });
});

describe('a file with no header', () => {
  test('may start with a counter, or with a subject and a label', () => {
    const counted = parseRecording(csv(undefined, (i, axes) => `${i},${20 * i + 7},${axes}`));
    expect([namesOf(counted), counted.times[0]]).toEqual([triad('acc'), 0.007]);
    const labelled = parseRecording(
      csv(undefined, (i, axes) => `33,Jogging,${49e12 + 5e7 * i},${axes};`),
    );
    expect([namesOf(labelled), labelled.stretches[0].label]).toEqual([triad('acc'), 'Jogging']);
  });

  test('is not given a clock by an axis that happens to rise', () => {
    const text = csv(undefined, (i) => `${i / 100},0.5,1`);
    expect(namesOf(parseRecording(text, { rateHz: 10 }))).toEqual(triad('acc'));
  });

  test('is named by the columns option', () => {
    const columns = 'time,-,-,-,gyro_z (rad/s),gyro_y (rad/s),gyro_x (rad/s)';
    const recording = parseRecording(six(undefined), { columns });
    expect([namesOf(recording), recording.values[0]]).toEqual([triad('gyro'), 1]);
    expect(() => parseRecording(six(undefined), { columns: 'time,x' })).toThrow(
      'names 2 columns but the file has 7',
    );
  });
});

test('gravity and the acceleration without it are added, each from its own unit', () => {
  const header = `${headerOf('userAcceleration.@ (m/s2)')},${headerOf('gravity.@ (g)').slice(5)}`;
  const recording = parseRecording(six(header));
  expect(namesOf(recording)).toEqual(triad('acc'));
  expect(recording.values[2]).toBeCloseTo(1 + G, 5);
  expect(inspectRecording(six(header)).channels[2].mean).toBeCloseTo(1 + G, 1);
});

test.each(['g/21-1.5', 'g/21 - 1.5 g', '0.047619g-1.5', 'acc=mg/0.021-1500'])(
  'counts from 0 to 63 span ±1.5 g with the units %s',
  (units) => {
    const text = csv('time,x,y,z', (i) => `${i / 50},0,31.5,63`);
    const { values, channels } = parseRecording(text, { units });
    [-1.5, 0, 1.5].forEach((g, axis) => expect(values[axis] / G).toBeCloseTo(g, 4));
    expect(channels[0].unit).toBe('m/s²');
    expect(inspectRecording(text, { units }).channels[2].mean).toBe(63);
  },
);

test('an unknown option, or a bare value in place of options, is refused', () => {
  expect(() => parseRecording(csv(PLAIN_HEADER), { unit: 'g' })).toThrow(
    'parseRecording has no option "unit"',
  );
  expect(() => inspectRecording(csv(PLAIN_HEADER), 'g')).toThrow('takes options like');
});
