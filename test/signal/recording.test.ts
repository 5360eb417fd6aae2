import { Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import {
  createRecording,
  cropRecording,
  resample,
  selectChannels,
  simulateRecording,
} from 'zeroshot-har';
import { measureRate } from '../../src/signal/rate.js';
import { rhythms } from '../../src/simulation/activities.js';
import { canonicalChannel, canonicalUnit } from '../../src/signal/units.js';
import { ACC, evenTimes, trace } from '../support/signals.js';

const inUnit = (unit) => ACC.map(({ name }) => ({ name, unit }));

describe('units', () => {
  test.each([
    ['m/s²', 1, ['m/s^2', 'm/s2', 'M/S/S', 'm·s⁻²', 'm s^-2', '[m/sec**2]', 'm/s²', 'm/ss']],
    ['m/s²', 1, ['meters per second squared']],
    ['m/s²', 9.80665, ['g', 'G', ' (g) ', 'g-force']],
    ['m/s²', -9.80665, ['-g']],
    ['m/s²', 0.00980665, ['mg', 'milli-g']],
    ['rad/s', 1, ['rad/s', 'rad/sec', 'radians per second', 'rad s-1', 'rads/s']],
    ['rad/s', Math.PI / 180, ['deg/s', '°/s', 'º/s', 'dps', 'Degrees/Second']],
    ['µT', 1, ['uT', 'µT', 'μT', 'microtesla']],
    ['µT', 100, ['gauss', 'Gs']],
  ])('%s times %d is spelled %j', (unit, factor, spellings) => {
    for (const text of spellings) {
      expect(canonicalUnit(text), text).toEqual({ unit, factor: expect.closeTo(factor, 10) });
    }
  });

  test.each(['', 'bpm', 'm/s', 'ms', 's', 'kg', 'deg', '°C'])('"%s" is left as it is', (unit) => {
    expect(canonicalChannel({ name: 'a', unit })).toEqual({
      channel: { name: 'a', unit },
      factor: 1,
    });
  });

  test('G is gauss on a magnetometer', () => {
    expect(canonicalChannel({ name: 'mag_x', unit: 'G' }).factor).toBe(100);
  });
});

describe('createRecording', () => {
  test('two phones at rest agree once their units and signs are declared', () => {
    const [one, other] = [
      ['-g', -1.01],
      ['m/s^2', 9.81],
    ].map(([unit, z]) =>
      createRecording({ channels: inUnit(unit), rateHz: 1, samples: [[0, 0, z]] }),
    );
    expect(one.channels).toEqual(other.channels);
    expect(one.values[2] / other.values[2]).toBeCloseTo(1.01, 2);
  });

  test('null is a missing value, not 0', () => {
    const { values } = createRecording({ channels: ACC, rateHz: 1, samples: [[1, null, 3]] });
    expect([...values]).toEqual([1, NaN, 3]);
  });

  test('a label covers every sample, the last one too', () => {
    const samples = new Float32Array(150);
    const { stretches } = createRecording({ channels: ACC, rateHz: 25, samples, label: 'sit' });
    expect(stretches).toEqual([{ start: 0, end: expect.closeTo(2, 9), label: 'sit' }]);
  });

  test.each([
    [{ samples: [[1, 2]] }, /sample 0: expected 3 values/],
    [{ samples: [1, 2, 3, 4] }, /4 values do not divide/],
    [{ samples: [[1, '2', 3]] }, /found the string 2/],
    [{ rateHz: undefined }, /either rateHz or times/],
    [{ rateHz: 0 }, /rateHz must be a number above 0/],
    [{ rateHz: undefined, times: [NaN] }, /sample 0: the time/],
    [{ rateHz: undefined, times: [0, 1] }, /2 times of 3 channels/],
    [{ channels: ['x', 'y', 'z'] }, /needs a name and a unit/],
    [{ channels: [ACC[0], ACC[0], ACC[1]] }, /two channels named "acc_x"/],
    [{ stretches: [{ start: 2, end: 1, label: 'a' }] }, /a later end/],
    [{ events: [{ time: 2, label: 7 }] }, /label that is a string/],
  ])('%j is an error', (change, message) => {
    const options = { channels: ACC, rateHz: 1, samples: [[1, 2, 3]], ...change };
    expect(() => createRecording(options)).toThrow(message);
  });
});

test('cropping keeps the clock and clips the labels', () => {
  const stretches = [0, 4, 8].map((start) => ({ start, end: start + 4, label: `from ${start}` }));
  const events = [3, 6].map((time) => ({ time, label: 'tap' }));
  const cropped = cropRecording({ ...trace(evenTimes(12, 1)), stretches, events }, 3, 6);
  expect([[...cropped.times], [...cropped.values]]).toEqual([
    [3, 4, 5],
    [3, 4, 5],
  ]);
  expect(cropped.stretches.map(({ start, end }) => `${start}-${end}`)).toEqual(['3-4', '4-6']);
  expect(cropped.events).toEqual([events[0]]);
});

test('channels are selected by name, in the order given', () => {
  const recording = createRecording({ channels: ACC, rateHz: 1, samples: [1, 2, 3, 4, 5, 6] });
  expect([...selectChannels(recording, ['acc_z', 'acc_x']).values]).toEqual([3, 1, 6, 4]);
  expect(() => selectChannels(recording, ['gyro_x'])).toThrow(/"gyro_x"; it has "acc_x"/);
});

test('the measured rate leaves out gaps and clock jumps, and sees through bursts', () => {
  const rateOf = (times) => measureRate(Float64Array.from(times));
  expect(rateOf([...evenTimes(99, 50, 900), ...evenTimes(99, 50), 70])).toBeCloseTo(50);
  const bursts = evenTimes(4001, 100).map((time, i) => time - 0.009 * (i % 4));
  expect(rateOf(bursts)).toBeCloseTo(100);
  expect(rateOf([5, 5])).toBeUndefined();
});

describe('the simulator', () => {
  const walk = (options) => simulateRecording([{ activity: 'walking', seconds: 20 }], options);
  const sizes = ({ times, values }) =>
    Array.from(times, (_, i) => Math.hypot(...values.subarray(3 * i, 3 * i + 3)));

  test('repeats itself for a seed, and differs between seeds and people', () => {
    expect(walk({ subject: 'a' })).toEqual(walk({ subject: 'a' }));
    expect(walk({ subject: 'a', seed: 1 }).values).not.toEqual(walk({ subject: 'a' }).values);
    expect(walk({ subject: 'b' }).values).not.toEqual(walk({ subject: 'a' }).values);
  });

  test('gives the same motion at any rate', () => {
    const lowered = resample(walk({ rateHz: 100 }), { rateHz: 50 }).values;
    const errors = walk({ rateHz: 50 }).values.map((value, i) => Math.abs(value - lowered[i]));
    expect(Math.max(...errors.slice(60, -60))).toBeLessThan(0.1);
  });

  test.each(['wrist', 'body'])('obeys gravity on the %s in every activity', (placement) => {
    for (const activity of Object.keys(rhythms())) {
      const all = sizes(simulateRecording([{ activity, seconds: 20 }], { placement }));
      const mean = all.reduce((sum, size) => sum + size) / all.length;
      expect(mean, activity).toBeGreaterThan(9.5);
      expect(Math.max(...all), activity).toBeLessThan(6 * 9.81);
    }
  });

  test('labels its parts and their changes', () => {
    const { stretches, events, times } = simulateRecording([
      { activity: 'sitting', seconds: 4 },
      { activity: 'standing', seconds: 6 },
    ]);
    expect(times).toHaveLength(500);
    expect(stretches[1]).toEqual({ start: 4, end: 10, label: 'standing' });
    expect(events).toEqual([{ time: 4, label: 'sitting to standing' }]);
  });

  test('names the activities that it knows when given another', () => {
    expect(() => simulateRecording([{ activity: 'flying', seconds: 1 }])).toThrow(/"jogging"/);
  });
});

test('samples may be a Matrix', () => {
  const samples = [
    [1, 2, 3],
    [4, 5, 6],
  ];
  const of = (samples) => createRecording({ channels: ACC, rateHz: 1, samples });
  expect(of(new Matrix(samples))).toEqual(of(samples));
  expect(() => of(new Matrix(samples).transpose())).toThrow(/expected 3 columns/);
});
