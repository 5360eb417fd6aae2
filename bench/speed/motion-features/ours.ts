import { join } from 'node:path';
import { motionFeatures } from '../../../src/features/motion/motion.js';
import { rowAt } from '../../../src/numeric/rows.js';
import { readArray } from '../arrays.js';
import { measure } from '../measure.js';

const [folder, , , columns] = process.argv.slice(2);
const [length, rateHz] = process.argv.slice(3).map(Number);
const samples = readArray(join(folder, 'signal.npy'));
const signal = Array.from({ length: samples.rows }, (_, c) => rowAt(samples, c));
const channels = signal.map((_, c) => {
  const [sensor, unit] = c % 6 < 3 ? ['acc', 'm/s²'] : ['gyro', 'rad/s'];
  return { name: `device${Math.floor(c / 6)}_${sensor}_${'xyz'[c % 3]}`, unit };
});
const offsets = Int32Array.from({ length: samples.columns / length }, (_, w) => w * length);
const windows = { channels, rateHz, length, signal, offsets };

await measure(
  () => motionFeatures({ orientationFree: columns === 'free' }).extract(windows),
  (features) =>
    Array.from(offsets, (_, w) => rowAt(features, w)).flatMap((row, w) =>
      w % 97 === 0 ? [...row] : [],
    ),
);
