import { createRecording } from 'zeroshot-har';
import { createRandom } from '../../src/numeric/random.js';

export const ACC = ['acc_x', 'acc_y', 'acc_z'].map((name) => ({ name, unit: 'm/s²' }));

export const evenTimes = (count, rateHz, start = 0) =>
  Array.from({ length: count }, (_, i) => start + i / rateHz);

/** One channel, whose value is a function of time and index. */
export const trace = (times, valueAt = (time) => time, name = 'a') =>
  createRecording({ channels: [{ name, unit: null }], times, samples: times.map(valueAt) });

/** The samples in consecutive chunks, whose sizes are taken from `sizes` in turn. */
export function* inChunks({ times, values, channels }, sizes) {
  for (let from = 0, turn = 0; from < times.length; turn++) {
    const to = from + sizes[turn % sizes.length];
    yield {
      times: times.slice(from, to),
      values: values.slice(from * channels.length, to * channels.length),
    };
    from = to;
  }
}

/** Each window's samples of one channel. */
export const windowValues = ({ signal, offsets, length }, channel = 0) =>
  [...offsets].map((offset) => [...signal[channel].subarray(offset, offset + length)]);

/** The recording without the samples for whose time and index `isLost` is true. */
export function without(recording, isLost) {
  const { times, values, channels } = recording;
  const kept = Array.from(times, (time, i) => !isLost(time, i));
  return {
    ...recording,
    times: times.filter((_, i) => kept[i]),
    values: values.filter((_, at) => kept[Math.floor(at / channels.length)]),
  };
}

/** The recording as stamped on arrival, in packets that are up to `jitter` seconds late. */
export function restamped(recording, size, { jitter = 0, apart = 0.001 } = {}) {
  const random = createRandom(size);
  const times = recording.times.slice();
  for (let i = 0; i < times.length; i++) {
    const full = recording.times[Math.min(i + size, times.length) - 1];
    const earliest = i > 0 ? times[i - 1] + apart : -Infinity;
    times[i] = i % size > 0 ? earliest : Math.max(earliest, full + jitter * random.uniform());
  }
  return { ...recording, times };
}
