import { LANES } from '../../numeric/kernels/lane.js';
import type { FeatureWriter } from './feature-writer.js';
import { BANDS, type Scales } from './scales.js';
import { RESULTS, type SignalBank } from './signal-bank.js';

/** How one signal is described. */
export interface SignalRole {
  /** The aspect that its mean and percentiles measure. */
  level: string;
  /** Whether the shape of its waves and its rhythm are described too. */
  detailed: boolean;
}

/** Describes the signal in a slot that has been measured. */
export type SignalDescriber = (slot: number, role: SignalRole) => void;

/** Prepares to describe the signals of a bank. */
export function signalDescriber(
  bank: SignalBank,
  scales: Scales,
  { add, values, logsOf }: FeatureWriter,
): SignalDescriber {
  const { floats, noises, means, spreads } = bank;
  const { length, size, logHz, jerkLag, jerkScale } = scales;
  const steps = Math.max(1, length - jerkLag);
  const bins = logHz.length;
  const logHzSum = logHz.reduce((sum, value) => sum + value, 0);
  const powerToShare = 2 / (size * length);

  function emitLevels(slot: number, level: string): void {
    const tails = bank.resultsAt(slot) + RESULTS.tails;
    values[add(level)] = means[slot];
    values[add(level)] = floats[tails];
    values[add(level)] = floats[tails + LANES];
  }

  function emitBands(slot: number): void {
    const bands = bank.resultsAt(slot) + RESULTS.bands;
    const toVariance = powerToShare * spreads[slot] * spreads[slot];
    const floor = (noises[slot] * noises[slot]) / 3;
    const first = add('vigor', BANDS);
    for (let band = 0; band < BANDS; band++) {
      logsOf[first + band] = Math.sqrt(floats[bands + LANES * band] * toVariance + floor);
    }
  }

  function emitSpectralShape(slot: number): void {
    const at = bank.resultsAt(slot) + RESULTS.power;
    const noise = noises[slot] / spreads[slot];
    // The sums are of each bin's power plus this floor, multiplied out.
    const floor = (noise * noise) / powerToShare / Math.max(1, bins);
    const total = floats[at] + (bins + 1) * floor;
    const squares = floats[at + LANES] + floor * (2 * floats[at] + (bins + 1) * floor);
    const weighted =
      floats[at + 3 * LANES] + floor * (2 * floats[at + 2 * LANES] + logHzSum * floor);
    // Rényi entropy, and the dominant frequency as a mean weighted by squared power: unlike the
    // highest bin, that does not jump between harmonics of nearly equal strength.
    logsOf[add('regularity')] = (total * total) / squares;
    values[add('tempo')] = weighted / squares;
  }

  function emitRepetition(slot: number): void {
    const rise = bank.resultsAt(slot) + RESULTS.rise;
    const noise = noises[slot] / spreads[slot];
    // The standardized signal's deviation is 1 - noise, and the noise's energy is added to its own.
    const toCorrelation = 1 / (length * ((1 - noise) * (1 - noise) + noise * noise));
    values[add('regularity')] = floats[rise] * toCorrelation;
    values[add('regularity')] = floats[rise + LANES] * toCorrelation;
  }

  return (slot, { level, detailed }) => {
    const sums = bank.resultsAt(slot) + RESULTS.sums;
    const stepScale = jerkScale * spreads[slot];
    const jerk = stepScale * Math.sqrt(floats[sums + 2 * LANES] / steps) + noises[slot];
    emitLevels(slot, level);
    logsOf[add('vigor')] = spreads[slot];
    logsOf[add('vigor')] = jerk;
    logsOf[add('asymmetry')] = expAsinh(floats[sums] / length);
    emitBands(slot);
    if (!detailed) return;
    emitSpectralShape(slot);
    const jerkSkew = (floats[sums + 3 * LANES] / steps) * cube(stepScale / jerk);
    logsOf[add('asymmetry')] = expAsinh(jerkSkew);
    logsOf[add('regularity')] = 1 + floats[sums + LANES] / length;
    emitRepetition(slot);
  };
}

function cube(value: number): number {
  return value * value * value;
}

/** The number whose log is `asinh(skew)`, which tames the skew of a lone spike. */
function expAsinh(skew: number): number {
  return skew + Math.sqrt(skew * skew + 1);
}
