/** Trains the encoder in PyTorch, and writes the fixture that holds the two implementations equal. */
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { toBodyFrame } from '../../src/features/encoder/body-frame.js';
import { simulateRecording } from '../../src/simulation/simulator.js';
import { axesOf, RATE_HZ } from './sources.js';

const FIXTURE = new URL('../../test/fixtures/encoder.json', import.meta.url);
const PROBES = [
  { activity: 'clapping', seconds: 1.5, upright: [0, 0, 0] },
  { activity: 'walking', seconds: 5, upright: [1, 0, 0] },
  { activity: 'rowing', seconds: 9.85, upright: [0.6, 0.8, 0] },
].map(({ upright, ...stretch }) => {
  const { values } = simulateRecording([stretch], { rateHz: RATE_HZ });
  return { upright, axes: axesOf(values).map((axis) => [...axis].map((it) => +it.toFixed(2))) };
});

/** Writes the windows for which train.py is to give PyTorch's outputs. */
export function writeProbes(folder: string): void {
  const probes = PROBES.map(({ axes, upright }) => {
    const typed = axes.map((axis) => Float32Array.from(axis));
    return [...toBodyFrame(typed, RATE_HZ, upright)];
  });
  writeFileSync(join(folder, 'probes.json'), JSON.stringify(probes));
}

/** Runs train.py on the windows in a folder. PYTHON names an interpreter that has PyTorch. */
export function runTraining(folder: string, steps: string): void {
  const script = fileURLToPath(new URL('train.py', import.meta.url));
  execFileSync(process.env.PYTHON ?? 'python', [script, folder, steps], { stdio: 'inherit' });
}

/** The weights that train.py left in a folder. PyTorch's outputs become the tests' fixture. */
export function collectWeights(folder: string): unknown {
  const text = readFileSync(join(folder, 'encoder.json'), 'utf8');
  const { weights, outputs } = JSON.parse(text) as { weights: unknown; outputs: number[][] };
  const cases = PROBES.map((it, i) => ({ ...it, output: outputs[i].map((x) => +x.toFixed(7)) }));
  writeFileSync(FIXTURE, `${JSON.stringify(cases)}\n`);
  return weights;
}
