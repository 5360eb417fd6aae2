import { expect, test } from 'vitest';
import { windowCadences } from '../../src/timeline/cadence.js';
import { createRandom } from '../../src/numeric/random.js';

function cadenceOf(motion, { rateHz = 50, seconds = 4, sensor = 'acc' } = {}) {
  const length = rateHz * seconds;
  const samples = Array.from({ length }, (_, i) => motion(i / rateHz));
  return windowCadences({
    channels: [...'xyz'].map((axis) => ({ name: `${sensor}_${axis}`, unit: 'm/s²' })),
    signal: [0, 1, 2].map((axis) => Float32Array.from(samples, (sample) => sample[axis])),
    offsets: Int32Array.of(0),
    rateHz,
    length,
  })[0];
}

const wave = (perMinute, t) => Math.sin((2 * Math.PI * perMinute * t) / 60);

test.each([
  [30, 50],
  [60, 20],
  [112, 50],
  [170, 100],
  [260, 25],
])('a bounce of %d a minute at %d Hz is measured within 2%', (perMinute, rateHz) => {
  const cadence = cadenceOf((t) => [0, 0, 9.8 + 2 * wave(perMinute, t)], { rateHz });
  expect(Math.abs(cadence / perMinute - 1)).toBeLessThan(0.02);
});

test('a gait whose two steps differ counts steps, not strides', () => {
  const limp = (t) => [3 * wave(55, t), 0, 9.8 + 2 * wave(110, t) + 2 * wave(55, t)];
  expect(cadenceOf(limp)).toBeCloseTo(110, -0.7);
});

test('a sideways stroke counts once for there and back', () => {
  expect(cadenceOf((t) => [5 * wave(90, t), 0, 9.8])).toBeCloseTo(90, -0.7);
});

test('a faint tremor, noise, a single turn and other sensors have no cadence', () => {
  const { normal } = createRandom(0);
  expect(cadenceOf((t) => [0, 0, 9.8 + 0.05 * wave(100, t)])).toBeNaN();
  expect(cadenceOf(() => [normal(), normal(), 9.8 + normal()])).toBeNaN();
  expect(cadenceOf((t) => [9.8 * Math.sin(t / 3), 0, 9.8 * Math.cos(t / 3)])).toBeNaN();
  expect(cadenceOf((t) => [0, 0, 5 * wave(100, t)], { sensor: 'mag' })).toBeNaN();
});
