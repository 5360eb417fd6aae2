import type { FeatureWriter, Signal, SignalPlan } from '../../numeric/kernels/signal-bank.js';

const BAND_EDGES_HZ = [0.15, 0.6, 1.1, 1.6, 2.2, 3, 4.2, 6, 10.01];
/** Jerk is a difference over about this long, so that it hardly depends on the rate. */
const JERK_SECONDS = 0.04;
const PERIODS_SECONDS = { shortest: 0.25, longest: 2.5 };

/** A duration as a whole number of samples, and at least one. */
export function samplesIn(seconds: number, rateHz: number): number {
  return Math.max(1, Math.round(seconds * rateHz));
}

/** The features' seconds and hertz, as samples and bins of a window of one length and rate. */
export function planSignals(length: number, rateHz: number): SignalPlan {
  // Half a window of padding keeps the autocorrelation free of wrap-around at the lags used.
  const size = 2 ** Math.ceil(Math.log2(1.5 * length));
  const edges = BAND_EDGES_HZ.map((hz) => Math.min(size / 2 + 1, Math.ceil((hz * size) / rateHz)));
  const softLogHz = (bin: number): number => Math.log((bin * rateHz) / size + 0.3);
  const lags = Math.min(length >> 1, Math.floor(PERIODS_SECONDS.longest * rateHz));
  return {
    length,
    size,
    edges,
    binWeights: new Float64Array(Math.max(...edges) - edges[0]).map((_, k) =>
      softLogHz(edges[0] + k),
    ),
    // These partly make up for the samples that do not overlap.
    lagWeights: new Float64Array(lags).map((_, lag) => Math.sqrt(length / (length - lag))),
    firstLag: Math.min(lags, Math.ceil(PERIODS_SECONDS.shortest * rateHz)),
    stepLag: Math.min(length, samplesIn(JERK_SECONDS, rateHz)),
    tailRank: Math.round(0.1 * (length - 1)),
  };
}

/**
 * Prepares to describe measured signals. `level` is the aspect that the mean and percentiles measure,
 * and a `detailed` signal also gives the shape of its waves and its rhythm.
 */
export function signalDescriber(
  { length, size, binWeights, stepLag }: SignalPlan,
  rateHz: number,
  { write, writeLog }: FeatureWriter,
): (signal: Signal, level: string, detailed: boolean) => void {
  const steps = Math.max(1, length - stepLag);
  // Jerk is the change in a twentieth of a second.
  const stepToJerk = rateHz / samplesIn(JERK_SECONDS, rateHz) / 20;
  const bins = binWeights.length;
  const weightSum = binWeights.reduce((sum, weight) => sum + weight, 0);
  const powerToShare = 2 / (size * length);

  function describeBands({ bandPowers, spread, noise }: Signal): void {
    const toVariance = powerToShare * spread * spread;
    for (let band = 0; band < bandPowers.length; band++) {
      writeLog('vigor', Math.sqrt(bandPowers[band] * toVariance + (noise * noise) / 3));
    }
  }

  function describeSpectrum(signal: Signal): void {
    const noise = signal.noise / signal.spread;
    // The sums are of each bin's power plus this floor, multiplied out.
    const floor = (noise * noise) / powerToShare / Math.max(1, bins);
    const total = signal.power + (bins + 1) * floor;
    const squares = signal.squaredPower + floor * (2 * signal.power + (bins + 1) * floor);
    const weighted =
      signal.weightedSquaredPower + floor * (2 * signal.weightedPower + weightSum * floor);
    // Rényi entropy, and the dominant frequency as a mean weighted by squared power: unlike the
    // highest bin, that does not jump between harmonics of nearly equal strength.
    writeLog('regularity', (total * total) / squares);
    write('tempo', weighted / squares);
  }

  function describeRepetition(signal: Signal): void {
    const noise = signal.noise / signal.spread;
    // The standardized signal's deviation is 1 - noise, and the noise's energy is added to its own.
    const toCorrelation = 1 / (length * ((1 - noise) * (1 - noise) + noise * noise));
    write('regularity', signal.peak * toCorrelation);
    write('regularity', signal.prominence * toCorrelation);
  }

  return (signal, level, detailed) => {
    const stepScale = stepToJerk * signal.spread;
    const jerk = stepScale * Math.sqrt(signal.squaredSteps / steps) + signal.noise;
    write(level, signal.mean);
    write(level, signal.lowTail);
    write(level, signal.highTail);
    writeLog('vigor', signal.spread);
    writeLog('vigor', jerk);
    writeLog('asymmetry', expAsinh(signal.cubes / length));
    describeBands(signal);
    if (!detailed) return;
    describeSpectrum(signal);
    const unit = stepScale / jerk;
    writeLog('asymmetry', expAsinh((signal.cubedSteps / steps) * (unit * unit * unit)));
    writeLog('regularity', 1 + signal.fourthPowers / length);
    describeRepetition(signal);
  };
}

/** The number whose log is `asinh(skew)`, which tames the skew of a lone spike. */
function expAsinh(skew: number): number {
  return skew + Math.sqrt(skew * skew + 1);
}
