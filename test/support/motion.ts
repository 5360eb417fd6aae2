import { createRecording } from '../../src/index.js';
import { createRandom } from '../../src/numeric/random.js';

/** A noisy accelerometer that reads `at(time)`, in m/s². */
export function recordMotion(
  seconds,
  at,
  { rateHz = 50, start = 0, noise = 0.03, sensor = 'acc' } = {},
) {
  const { normal } = createRandom(1);
  const times = Float64Array.from({ length: seconds * rateHz }, (_, i) => start + i / rateHz);
  const values = new Float32Array(3 * times.length);
  times.forEach((_, i) =>
    values.set(
      at(i / rateHz).map((it) => it + noise * normal()),
      3 * i,
    ),
  );
  const channels = [...'xyz'].map((axis) => ({ name: `${sensor}_${axis}`, unit: 'm/s²' }));
  return createRecording({ channels, times, samples: values });
}

export const hanging = () => [0, -9.81, 0];

/** A forearm that is raised and lowered once in each span of `[start, seconds]`. */
export const curls = (spans) => (time) => {
  const [start, seconds] = spans.find(([from, length]) => time >= from && time < from + length) ?? [
    time,
    1,
  ];
  const angle = 1 - Math.cos((2 * Math.PI * (time - start)) / seconds);
  return [0.5 * angle, -9.81 * Math.cos(angle), 9.81 * Math.sin(angle)];
};

/** Spans of these lengths, one after another from `start`. A negative length is a pause. */
export function inTurn(start, lengths) {
  return lengths
    .map((it) => [(start += Math.abs(it)) - Math.abs(it), it])
    .filter(([, it]) => it > 0);
}

/** A gait: a bounce at each step, and a swing at each stride. */
export const gait =
  (perMinute, { bounce = 2, swing = 2 } = {}) =>
  (time) => {
    const phase = (Math.PI * perMinute * time) / 60;
    return [swing * Math.sin(phase), -9.81 - bounce * Math.sin(2 * phase), 0];
  };
