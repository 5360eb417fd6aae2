import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createRecording, slidingWindows } from 'zeroshot-har';
import { createRandom } from '../../src/numeric/random.js';
import { cutWhole, selectWindows } from '../../src/signal/sliding-windows.js';
import { createWindower } from '../../src/signal/windower.js';
import { evenTimes, inChunks, trace, windowValues } from '../support/signals.js';

const counting = (count, rateHz) => trace(evenTimes(count, rateHz), (_, i) => i);

describe('sliding windows', () => {
  test('600 samples give 9 windows of 120 at a step of 60', () => {
    const windows = slidingWindows(counting(600, 50), {
      rateHz: 50,
      samples: 120,
      stepSamples: 60,
    });
    expect(windowValues(windows).map((values) => [values[0], values.length])).toEqual(
      [0, 60, 120, 180, 240, 300, 360, 420, 480].map((first) => [first, 120]),
    );
  });

  test('a window may end on the recording’s final sample', () => {
    expect(slidingWindows(counting(50, 10), { rateHz: 10, samples: 10 }).offsets).toHaveLength(5);
    expect(slidingWindows(counting(49, 10), { rateHz: 10, samples: 10 }).offsets).toHaveLength(4);
  });

  test.each([12.5, 20, 25, 50, 100])(
    '100 s at %d Hz give 20 windows of 5 s at any rate',
    (from) => {
      for (const rateHz of [20, 25, 100]) {
        const { starts } = slidingWindows(counting(100 * from, from), { rateHz, seconds: 5 });
        expect([...starts]).toEqual(evenTimes(20, 0.2));
      }
    },
  );

  test('a step of 0.29 s at 100 Hz is 29 samples', () => {
    const windows = slidingWindows(counting(200, 100), {
      rateHz: 100,
      seconds: 1,
      stepSeconds: 0.29,
    });
    expect([...windows.offsets]).toEqual([0, 29, 58, 87]);
  });

  test('a step may be longer than the window', () => {
    const windows = slidingWindows(counting(25, 10), { rateHz: 10, samples: 2, stepSamples: 10 });
    expect(windowValues(windows).flat()).toEqual([0, 1, 10, 11, 20, 21]);
  });

  test.each([
    [{ seconds: 1, stepSeconds: 0 }, /stepSeconds must be a number above 0/],
    [{ samples: 10, stepSamples: 0 }, /stepSamples must be a number of at least 1/],
    [{ seconds: 0.001 }, /less than one sample/],
    [{ seconds: 1, samples: 10 }, /not both/],
    [{}, /needs a length/],
    [{ seconds: 1e9 }, /at most 1000000 samples/],
  ])('the size %j is an error', (size, message) => {
    expect(() => slidingWindows(counting(50, 10), { rateHz: 10, ...size })).toThrow(message);
  });

  test('no window spans a gap or a long dropout', () => {
    const gap = trace([...evenTimes(25, 10), ...evenTimes(25, 10, 60)]);
    const dropout = trace(evenTimes(625, 10), (t, i) => (i >= 25 && i < 600 ? NaN : t), 'acc_x');
    for (const recording of [gap, dropout]) {
      const { starts, runs } = slidingWindows(recording, { rateHz: 10, seconds: 1 });
      expect([...starts]).toEqual([0, 1, 60, 61]);
      expect(runs[0] === runs[1] && runs[1] !== runs[2]).toBe(true);
    }
  });
});

describe('labelled windows', () => {
  const stretches = [
    { start: 1.3, end: 3.5, label: 'low' },
    { start: 3.5, end: 4, label: 'brief' },
    { start: 4, end: 6, label: 'high' },
  ];
  const recording = { ...trace(evenTimes(800, 100), (time) => (time < 4 ? 0 : 1)), stretches };
  const windows = slidingWindows(recording, { rateHz: 20, seconds: 1, labelled: true });

  test('start where their stretch starts and lie inside it', () => {
    expect([...windows.starts]).toEqual([1.3, 2.3, 4, 5]);
    expect(windows.labels).toEqual(['low', 'low', 'high', 'high']);
  });

  test('owe nothing to the samples outside it', () => {
    expect(new Set(windowValues(windows).slice(2).flat())).toEqual(new Set([1]));
  });

  test('are found after the clock has jumped back', () => {
    const times = [...evenTimes(20, 10, 100), ...evenTimes(60, 10)];
    const jumped = { ...trace(times), stretches };
    const { starts } = slidingWindows(jumped, { rateHz: 10, seconds: 1, labelled: true });
    expect([...starts]).toEqual([1.3, 2.3, 4, 5]);
  });

  test('keep their labels and times when some are selected', () => {
    const odd = selectWindows(windows, (index) => index % 2 === 1);
    expect([odd.labels, [...odd.starts]]).toEqual([
      ['low', 'high'],
      [2.3, 5],
    ]);
  });
});

/** Samples with every fault of a real source. */
function troubled(seed) {
  const random = createRandom(seed);
  const [times, samples] = [[], []];
  let [time, rateHz, jitter, hole] = [1000 * random.uniform(), 50, 0, 0];
  while (times.length < 2500) {
    const fault = random.uniform();
    if (fault < 0.002) time += 20 * random.normal();
    else if (fault < 0.005 && times.length > 100)
      rateHz = [4, 12.5, 20, 25, 50, 100][random.integer(6)];
    else if (fault < 0.008) jitter = random.integer(3);
    else if (fault < 0.012) hole = random.integer(150);
    else if (fault < 0.03) time -= 1 / rateHz;
    time += 1 / rateHz;
    times.push(time + (jitter * random.uniform()) / rateHz);
    samples.push([hole-- > 0 ? NaN : random.normal(), random.uniform() < 0.02 ? time : NaN]);
  }
  const channels = ['acc_x', 'heart_rate'].map((name) => ({ name, unit: null }));
  return createRecording({ channels, times, samples });
}

test('chunk boundaries never change a window', () => {
  const listed = (windows) =>
    [...windows.starts].map((start, w) => [
      start,
      windows.runs[w],
      ...windows.signal.map((it) => it.slice(windows.offsets[w]).slice(0, windows.length).join()),
    ]);
  const options = fc.record({
    rateHz: fc.constantFrom(10, 20, 25, 50),
    samples: fc.integer({ min: 1, max: 40 }),
    stepSamples: fc.integer({ min: 5, max: 60 }),
    missing: fc.constantFrom('interpolate', 'zero'),
    leastRateHz: fc.constantFrom(undefined, 8),
  });
  const sizes = fc.array(fc.oneof(fc.constant(1), fc.integer({ min: 1, max: 400 })), {
    minLength: 1,
  });
  fc.assert(
    fc.property(fc.nat(), options, sizes, (seed, options, sizes) => {
      const recording = troubled(seed);
      const windower = createWindower(recording.channels, options);
      const parts = [...inChunks(recording, sizes)].map((chunk) => {
        windower.push(chunk);
        return windower.take();
      });
      const whole = cutWhole(createWindower(recording.channels, options), recording);
      expect([...parts, windower.end()].flatMap(listed)).toEqual(listed(whole));
      expect(windowValues(whole).flat().every(Number.isFinite)).toBe(true);
    }),
    { seed: 1, numRuns: 150 },
  );
});
