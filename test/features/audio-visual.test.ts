import { expect, test } from 'vitest';
import { audioVisualFeatures } from '../../src/features/audio-visual/audio-visual.js';
import { imageMoments } from '../../src/features/audio-visual/image.js';
import { createRandom } from '../../src/numeric/random.js';
import { argMax } from '../../src/numeric/softmax.js';
import { draw, readSpeech, SPEECH_RATE_HZ } from '../support/scenes.js';

const [VOLUME, SINCE_SPEECH, RED] = [10, 11, 12];
const { normal } = createRandom(0);
const sound = (seconds, at, rateHz = SPEECH_RATE_HZ) =>
  Float32Array.from({ length: seconds * rateHz }, (_, i) => at(i / rateHz));
const sine = (cycles) => Math.sin(2 * Math.PI * cycles);
const buzz = (cycles) =>
  [1, 2, 3, 4, 5, 6].reduce((sum, k) => sum + (0.2 * sine(k * cycles)) / k, 0);
const rowsOf = ({ times, values }) =>
  Array.from(times, (_, i) => [...values.subarray(24 * i, 24 * i + 24)]);
const hear = (pcm, rateHz = SPEECH_RATE_HZ) => rowsOf(audioVisualFeatures(rateHz).pushAudio(pcm));
const plain = (red) => draw(2, 2, () => [red, 0, 0]);

test('there are 24 features, five times a second', () => {
  const features = audioVisualFeatures(11025);
  const { times, values } = features.pushAudio(new Float32Array(11025));
  expect(new Set(features.channels.map(({ name }) => name)).size).toBe(24);
  expect([...times]).toEqual([0.1, 0.3, 0.5, 0.7, 0.9]);
  expect([...values.subarray(0, 12)]).toEqual([...Array(11).fill(-100), 10]);
});

test.each([8000, 22050, 44100, 48000])(
  'at %d Hz a tone has its own band and its level',
  (rateHz) => {
    // The centers of bands 2, 5 and 9, evenly spaced in mels from 50 to 4000 Hz.
    for (const [hz, band] of [
      [347, 1],
      [1027, 4],
      [2667, 8],
    ]) {
      const [row] = hear(
        sound(0.2, (t) => 0.3 + 0.1 * sine(hz * t), rateHz),
        rateHz,
      );
      expect(argMax(row.slice(0, 10))).toBe(band);
      expect(row[VOLUME]).toBeCloseTo(-23.01, 1);
      expect(row[band]).toBeCloseTo(-23.3, 0);
    }
  },
);

test.each(['low-voice', 'high-voice'] as const)(
  'the %s is speech: quiet, loud or in noise',
  (name) => {
    const speech = readSpeech(name);
    for (const [gain, noise] of [
      [1, 0],
      [0.05, 0],
      [1, 0.03],
    ]) {
      const pcm = sound(
        15,
        (t) => gain * (speech[Math.round((t - 1) * SPEECH_RATE_HZ)] ?? 0) + noise * normal(),
      );
      const since = hear(pcm).map((row) => row[SINCE_SPEECH]);
      expect(since.slice(0, 5)).toEqual(Array(5).fill(10));
      expect(Math.max(...since.slice(7, 13))).toBeLessThan(1);
      expect(since[30] - since[25]).toBeCloseTo(1, 5);
      expect(since.at(-1)).toBe(10);
    }
  },
);

test.each([
  ['noise', () => 0.1 * normal()],
  ['a tone', (t) => 0.3 * sine(220 * t)],
  ['a siren', (t) => 0.3 * sine(300 * t + 20 * Math.sin(3 * t))],
  ['a noisy hum', (t) => buzz(120 * t) + 0.05 * normal()],
  ['a scale', (t) => buzz(130 * 2 ** (Math.floor(t / 0.37) / 12) * t)],
])('%s is not speech', (_, at) => {
  expect(hear(sound(5, at)).map((row) => row[SINCE_SPEECH])).toEqual(Array(25).fill(10));
});

test('sound in blocks of 128 samples gives the same rows as all at once', () => {
  const speech = readSpeech('high-voice');
  const features = audioVisualFeatures(SPEECH_RATE_HZ);
  const rows = [];
  for (let at = 0; at < speech.length; at += 128) {
    rows.push(...rowsOf(features.pushAudio(speech.subarray(at, at + 128))));
  }
  expect(rows).toEqual(hear(readSpeech('high-voice')));
});

test('image moments tell where each color is, at any size', () => {
  const flag = (x, y) => [x < 0.5 ? 255 : 0, y > 0.5 ? 255 : 0, x > 0.5 && y < 0.5 ? 255 : 0];
  const expected = [0.5, -0.25, 0, 0, 0.5, 0, 0.25, 0, 0.25, 0.125, -0.125, -0.0625];
  for (const [width, height] of [
    [2, 2],
    [64, 48],
  ]) {
    expect(imageMoments(draw(width, height, flag))).toEqual(
      expected.map((m) => expect.closeTo(m, 9)),
    );
  }
});

test('each row takes the latest picture of its time, and none before the first', () => {
  const features = audioVisualFeatures(8000);
  const reds = (seconds) =>
    rowsOf(features.pushAudio(new Float32Array(8000 * seconds))).map((row) =>
      Math.round(255 * row[RED]),
    );
  for (const [red, time] of [
    [10, 0.21],
    [20, 0.39],
    [30, 0.6],
    [40, 1.1],
  ])
    features.pushImage(plain(red), time);
  expect(reds(1)).toEqual([NaN, 20, 20, 30, 30]);
  expect(reds(0.2)).toEqual([40]);
  features.pushImage(plain(50));
  expect(reds(0.4)).toEqual([50, 50]);
});

test('16-bit samples, RGB pictures, pictures out of order and low rates are refused', () => {
  const features = audioVisualFeatures(8000);
  expect(() => features.pushAudio(Int16Array.of(0, 9000))).toThrow(/sample 1 is 9000.*32768/);
  expect(() => features.pushImage({ width: 2, height: 2, data: new Uint8Array(12) })).toThrow(
    /RGBA/,
  );
  features.pushImage(plain(1), 5);
  expect(() => features.pushImage(plain(1), 2)).toThrow(/order of time/);
  expect(() => audioVisualFeatures(44.1)).toThrow(/sampleRateHz/);
});
