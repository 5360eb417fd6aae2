import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createContext, motionFeatures, prototypes, rowAt } from '../../../src/index.js';
import type { Rows } from '../../../src/numeric/rows.js';
import { argMax } from '../../../src/numeric/softmax.js';
import type { Windows } from '../../../src/signal/windows.js';
import { readArray } from '../arrays.js';
import { measure } from '../measure.js';

const folder = process.argv[2];
const { labels, subjects, answers }: Record<string, string[]> = JSON.parse(
  readFileSync(join(folder, 'truth.json'), 'utf8'),
);
const channels = [...'xyz'].map((axis) => ({ name: `acc_${axis}`, unit: 'm/s²' }));

/** A row holds a window's three axes, one after another. */
function windowsOf({ rows, columns, data }: Rows): Windows {
  const length = columns / channels.length;
  const signal = channels.map((_, c) => data.subarray(c * length));
  const offsets = Int32Array.from({ length: rows }, (_, w) => w * columns);
  return { channels, rateHz: 20, length, signal, offsets };
}

const [train, test] = ['train', 'test'].map((it) =>
  windowsOf(readArray(join(folder, `${it}.npy`))),
);

await measure(
  async () => {
    const features = motionFeatures();
    const seen = [...new Set(labels)].map((name) => ({ name }));
    const examples = { ...features.extract(train), labels, subjects };
    const model = await prototypes().fit(examples, seen, createContext());
    const { logits } = model.scorer(seen)(features.extract(test));
    return answers.map((_, w) => seen[argMax(rowAt(logits, w))].name);
  },
  (predicted) => [predicted.filter((name, w) => name === answers[w]).length / answers.length],
);
