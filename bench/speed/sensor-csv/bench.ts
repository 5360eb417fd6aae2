import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { createRandom } from '../../../src/numeric/random.js';
import type { Benchmark, Case } from '../benchmark.js';

const ROWS = 500_000;
const START_MS = 1.7e12;

/** Each writes a row's time and one of its values, as some apps and devices do. */
const STYLES = {
  seconds: (row: number, value: number) => [(row / 100).toFixed(2), value.toFixed(4)],
  iso: (row: number, value: number) => [
    new Date(START_MS + 10 * row).toISOString(),
    value.toFixed(6),
  ],
  missing: (row: number, value: number) => [
    (row / 100).toFixed(2),
    value > 3 && value < 6 ? 'NA' : value.toFixed(4),
  ],
  nanoseconds: (row: number, value: number) => [
    `${START_MS + 10 * row}${518_000 + (row % 997)}`,
    String(value),
  ],
};

function comparison(name: string, style: keyof typeof STYLES, file = 'recording.csv'): Case {
  const isPacked = file.endsWith('.gz');
  return {
    name,
    args: [file, style],
    prepare(folder) {
      const random = createRandom(1);
      const lines = Array.from({ length: ROWS }, (_, row) => {
        const [x, y, z] = [0, 0, 9.8].map((mean) => STYLES[style](row, mean + 3 * random.normal()));
        return `${x[0]},${x[1]},${y[1]},${z[1]}\n`;
      });
      const text = `time,acc_x (m/s^2),acc_y (m/s^2),acc_z (m/s^2)\n${lines.join('')}`;
      writeFileSync(join(folder, file), isPacked ? gzipSync(text) : text);
    },
    ours: { name: 'zeroshot-har', script: 'ours.ts' },
    peers: [
      { name: 'pandas', script: 'peer.py', tolerance: 1e-5 },
      ...(isPacked ? [] : [{ name: 'fast-csv', script: 'fast-csv.ts', tolerance: 1e-5 }]),
    ],
  };
}

export default {
  title: 'Sensor CSV to arrays, timestamps included: 500,000 rows of three axes',
  cases: [
    comparison('seconds, 4 decimals', 'seconds'),
    comparison('ISO dates, 6 decimals', 'iso'),
    comparison('Unix nanoseconds, 17 digits', 'nanoseconds'),
    comparison('seconds, a tenth of the values NA', 'missing'),
    comparison('seconds, gzipped', 'seconds', 'recording.csv.gz'),
  ],
} satisfies Benchmark;
