import { expect, test } from 'vitest';
import { realFft } from '../../src/numeric/series/fft.js';
import { createRandom } from '../../src/numeric/random.js';

const noise = (length) => Float32Array.from({ length }, createRandom(length).normal);

test.each([1, 2, 3, 4, 8, 50, 64, 100])('%i samples transform as the definition says', (length) => {
  const samples = noise(length);
  const fft = realFft(length);
  fft.transform(noise(fft.size));
  const spectrum = fft.transform(samples).slice();
  const power = fft.power(samples);
  expect(power).toHaveLength(fft.size / 2 + 1);
  for (let k = 0; k < fft.bins; k++) {
    const angle = (-2 * Math.PI * k) / fft.size;
    const real = samples.reduce((sum, x, i) => sum + x * Math.cos(angle * i), 0);
    const imaginary = samples.reduce((sum, x, i) => sum + x * Math.sin(angle * i), 0);
    expect(spectrum[2 * k]).toBeCloseTo(real, 9);
    expect(spectrum[2 * k + 1]).toBeCloseTo(imaginary, 9);
    expect(power[k]).toBeCloseTo(real ** 2 + imaginary ** 2, 8);
  }
});

test('lengths that round up to one size share a plan', () => {
  expect(realFft(100)).toBe(realFft(128));
  expect(realFft(129).size).toBe(256);
});
