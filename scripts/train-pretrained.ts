/**
 * Trains the encoder and the two shipped recognizers, and writes them to assets/. Only DSADS, WISDM,
 * the sets under open/ and simulations may feed them: see NOTICE.md. Every step is seeded.
 *
 *   PYTHON=python npx tsx scripts/train-pretrained.ts FOLDER [--keep-encoder] [--without SOURCE] [--steps N]
 *
 * FOLDER holds dsads/, wisdm2019/ and open/. PYTHON needs NumPy and PyTorch 2.9 or later.
 * --keep-encoder refits only the recognizers, and needs no Python. To measure what a part is worth,
 * --without leaves out the sources whose names start so, such as `simulated`, or puts motion features
 * in place of the `encoder`, and --steps shortens its training.
 */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { loadActivitySpace } from '../src/english/activity-space.js';
import { fitRecognizer } from './encoder/recognizers.js';
import { atOtherSpeeds, readTakes, simulateTakes, withUprights } from './encoder/sources.js';
import { collectWeights, runTraining, writeProbes } from './encoder/training.js';
import { writeWindows } from './encoder/windows.js';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    'keep-encoder': { type: 'boolean' },
    without: { type: 'string', multiple: true },
    steps: { type: 'string', default: '8000' },
  },
});
if (positionals.length !== 1) throw new Error('Give the folder of dsads/, wisdm2019/ and open/.');
const { without = [] } = flags;

function writeAsset(name: string, value: unknown, type: string): void {
  const asset = new URL(`../assets/${name}`, import.meta.url).href;
  const header = '// Made by scripts/train-pretrained.ts from public datasets: see NOTICE.md.';
  const text = `${header}\nexport default ${JSON.stringify(value)};\n`;
  writeFileSync(new URL(`${asset}.js`), text);
  writeFileSync(new URL(`${asset}.d.ts`), `declare const asset: ${type};\nexport default asset;\n`);
  console.log(`${name}: ${text.length} bytes`);
}

const space = await loadActivitySpace({ text: false });
const isUsed = (source: string): boolean => !without.some((prefix) => source.startsWith(prefix));
const recorded = withUprights((await readTakes(positionals[0])).filter((it) => isUsed(it.source)));
const real = [...recorded, ...atOtherSpeeds(recorded)];
const withSimulated: typeof simulateTakes = (people, seconds) =>
  isUsed('simulated') ? [...real, ...simulateTakes(people, seconds)] : real;

if (isUsed('encoder') && !flags['keep-encoder']) {
  const folder = mkdtempSync(join(tmpdir(), 'encoder-'));
  writeWindows(withSimulated({ wrist: 120, body: 30 }, 10.5), space, folder);
  writeProbes(folder);
  runTraining(folder, flags.steps);
  const type = '{ weights: string; scales: number[]; biases: number[] }[]';
  writeAsset('encoder', collectWeights(folder), type);
  rmSync(folder, { recursive: true });
}

const takes = withSimulated({ wrist: 24, body: 12 }, 15);
for (const placement of ['wrist', 'body'] as const) {
  const bytes = await fitRecognizer(placement, takes, space, isUsed('encoder'));
  writeAsset(`pretrained-${placement}`, Buffer.from(bytes).toString('base64'), 'string');
}
