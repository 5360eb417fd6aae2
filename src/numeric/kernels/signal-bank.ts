import { createWorkspace, placeAreas, type Workspace } from '../workspace.js';
import { LANE_KERNELS, LANES } from './lane.js';
import { MATRIX_KERNELS } from './matrix.js';
import { SERIES_KERNELS } from './series.js';
import { SPECTRUM_KERNELS, writeSpectrumTables } from './spectrum.js';
import { createTrajectories, trajectoryRoom, type Trajectories } from './trajectory.js';

/** How signals of one length are measured, in samples and bins. */
export interface SignalPlan {
  length: number;
  /** Samples in the padded transform: a power of two. */
  size: number;
  /** The first bin of each band, then the end of the last. */
  edges: number[];
  /** A weight for each bin within the bands. */
  binWeights: Float64Array;
  /** A weight for each lag of the autocorrelation that is looked at. */
  lagWeights: Float64Array;
  /** The shortest lag at which a peak counts. */
  firstLag: number;
  /** The samples over which a step is taken. */
  stepLag: number;
  /** How far the tails stand from the ends of the sorted samples. */
  tailRank: number;
}

/** What is measured of a signal: nothing, its moments and bands, or its rhythm too. */
type Detail = 0 | 1 | 2;

/**
 * One window of one signal, and what the bank measured of it. From `cubes` on, those are sums over
 * the standardized signal `(x - mean) / spread`.
 */
export class Signal {
  /** A spread this small is the sensor's own. It is set before the signal is measured. */
  noise = NaN;
  /** These two are known as soon as the signal is made. */
  mean = NaN;
  deviation = NaN;
  /** The standard deviation plus the noise. */
  spread = NaN;
  lowTail = NaN;
  highTail = NaN;
  cubes = NaN;
  fourthPowers = NaN;
  squaredSteps = NaN;
  cubedSteps = NaN;
  /** Over the bins within the bands: power, its square, and each of those times the bin's weight. */
  power = NaN;
  squaredPower = NaN;
  weightedPower = NaN;
  weightedSquaredPower = NaN;
  /** The weighted autocorrelation's peak that rises most above an earlier trough, and that rise. */
  peak = NaN;
  prominence = NaN;

  constructor(
    /** Where the samples lie in the bank. */
    readonly at: number,
    readonly bandPowers: Float32Array,
  ) {}
}

/** Measures signals four at a time. No signal's results depend on another's. */
interface SignalBank {
  /** A window of a channel. */
  copy(channel: Float32Array, offset: number, detail: Detail): Signal;
  /** Each vector's length, and the length of their mean direction. */
  magnitude(axes: Signal[]): { lengths: Signal; steadiness: number };
  /**
   * Each vector's part along a direction, and the length of the rest. With a `lag`, these are the
   * sizes of the two parts of each change over that many samples, and are not measured further.
   */
  split(axes: Signal[], direction: number[], lag: number): Signal[];
  /** Measures all the signals made since the last call. They last until the next one is made. */
  measure(): void;
  /** The covariance of `a[i]` and `b[i + shift]` about their means, over `from ≤ i < to`, by `scale`. */
  covariance(a: Signal, b: Signal, shift: number, from: number, to: number, scale: number): number;
  /** Works on measured signals. Three axes must have been copied one after another. */
  trajectories: Trajectories;
  writer: FeatureWriter;
}

/** Takes up to 2,048 features in turn. Most are logs, and those are taken all at once. */
export interface FeatureWriter {
  /** Adds a feature that measures some aspect of motion. */
  write(aspect: string, value: number): void;
  /** Adds the log of a positive value. */
  writeLog(aspect: string, value: number): void;
  /** Moves the features so far to `rows` at `offset`, and returns how many there were. */
  flush(rows: Float32Array, offset: number): number;
  /** The aspects of the features that `work` adds. Their values are dropped. */
  aspectsOf(work: () => void): string[];
}

const MOST_FEATURES = 2048;

/** A bank that holds `capacity` signals of each detail, a multiple of 4. */
export function createSignalBank(plan: SignalPlan, capacity: number): SignalBank {
  const { length, size, edges, binWeights, lagWeights } = plan;
  const stride = LANES * (Math.ceil(length / LANES) + 1);
  const bands = edges.length - 1;
  const { at, length: floatCount } = placeAreas({
    features: 2 * MOST_FEATURES,
    results: LANES * Math.max(6, bands),
    edges: edges.length,
    binWeights: binWeights.length,
    lagWeights: lagWeights.length,
    tables: 2.5 * size,
    lanes: LANES * stride,
    work: LANES * size,
    power: LANES * (size / 2 + 1),
    trajectories: trajectoryRoom(stride),
    samples: 3 * capacity * stride,
  });
  const space = createWorkspace(floatCount);
  const { floats, doubles, bind } = space;
  const series = bind(SERIES_KERNELS);
  const lanes = bind(LANE_KERNELS);
  const spectra = bind(SPECTRUM_KERNELS);
  const { transpose } = bind(MATRIX_KERNELS);
  writeSpectrumTables(space, size, at.tables);
  space.integers.set(edges, at.edges);
  floats.set(binWeights, at.binWeights);
  floats.set(lagWeights, at.lagWeights);
  const signals = Array.from(
    { length: 3 * capacity },
    (_, slot) => new Signal(at.samples + slot * stride, new Float32Array(bands)),
  );
  const taken = [0, 0, 0];
  // Every kernel writes its results here, the first for each lane and then the second.
  const { results } = at;

  const take = (detail: Detail): Signal => signals[detail * capacity + taken[detail]++];

  function summarize(signal: Signal, count: number): Signal {
    series.moments(signal.at, count, results / 2);
    signal.mean = doubles[results / 2];
    signal.deviation = Math.sqrt(doubles[results / 2 + 1]);
    return signal;
  }

  function measureMoments(first: number): void {
    transpose(signals[first].at, LANES, stride, at.lanes);
    for (let lane = 0; lane < LANES; lane++) {
      const signal = signals[first + lane];
      // With a spread of 1, single precision holds the powers of a signal of any size.
      signal.spread = signal.deviation + signal.noise;
      floats[at.power + lane] = signal.mean;
      floats[at.power + LANES + lane] = 1 / signal.spread;
    }
    lanes.standardize(at.lanes, length, plan.stepLag, at.power, at.work, results);
    lanes.tails(at.lanes, length, plan.tailRank, results + 4 * LANES);
    for (let lane = 0, from = results; lane < LANES; lane++, from++) {
      const signal = signals[first + lane];
      signal.cubes = floats[from];
      signal.fourthPowers = floats[from + LANES];
      signal.squaredSteps = floats[from + 2 * LANES];
      signal.cubedSteps = floats[from + 3 * LANES];
      signal.lowTail = floats[from + 4 * LANES];
      signal.highTail = floats[from + 5 * LANES];
    }
  }

  function measureBands(first: number): void {
    spectra.power(at.work, length, size, at.tables, at.power);
    lanes.bandSums(at.power, at.edges, bands, results);
    for (let lane = 0; lane < LANES; lane++) {
      const { bandPowers } = signals[first + lane];
      for (let b = 0; b < bands; b++) bandPowers[b] = floats[results + LANES * b + lane];
    }
  }

  function measureRhythm(first: number): void {
    const lags = lagWeights.length;
    lanes.weightedSums(at.power + LANES * edges[0], binWeights.length, at.binWeights, results);
    spectra.autocorrelation(at.work, lags, size, at.tables, at.power);
    lanes.greatestRise(at.power, lags, at.lagWeights, plan.firstLag, results + 4 * LANES);
    for (let lane = 0, from = results; lane < LANES; lane++, from++) {
      const signal = signals[first + lane];
      signal.power = floats[from];
      signal.squaredPower = floats[from + LANES];
      signal.weightedPower = floats[from + 2 * LANES];
      signal.weightedSquaredPower = floats[from + 3 * LANES];
      signal.peak = floats[from + 4 * LANES];
      signal.prominence = floats[from + 5 * LANES];
    }
  }

  return {
    copy(channel, offset, detail) {
      const signal = take(detail);
      floats.set(channel.subarray(offset, offset + length), signal.at);
      return summarize(signal, length);
    },
    magnitude(axes) {
      const lengths = take(2);
      const sum = series.magnitudes(axes[0].at, axes[1].at, axes[2].at, length, lengths.at);
      return { lengths: summarize(lengths, length), steadiness: sum / length };
    },
    split(axes, up, lag) {
      const along = take(lag ? 0 : 2);
      const across = take(lag ? 0 : 2);
      const count = length - lag;
      const { 0: x, 1: y, 2: z } = axes;
      series.split(x.at, y.at, z.at, count, lag, up[0], up[1], up[2], along.at, across.at);
      return [summarize(along, count), summarize(across, count)];
    },
    measure() {
      for (let detail = 1; detail <= 2; detail++) {
        const end = detail * capacity + taken[detail];
        for (let first = detail * capacity; first < end; first += LANES) {
          measureMoments(first);
          measureBands(first);
          if (detail === 2) measureRhythm(first);
        }
      }
      taken[0] = taken[1] = taken[2] = 0;
    },
    covariance: (a, b, shift, from, to, scale) =>
      series.covariance(a.at + from, b.at + from + shift, to - from, a.mean, b.mean, scale),
    trajectories: createTrajectories(space, at.trajectories, length, stride),
    writer: createWriter(space, at.features),
  };
}

function createWriter({ floats, bind }: Workspace, at: number): FeatureWriter {
  const { addLogs } = bind(SERIES_KERNELS);
  const values = floats.subarray(at, at + MOST_FEATURES);
  const factors = floats.subarray(at + MOST_FEATURES, at + 2 * MOST_FEATURES).fill(1);
  let count = 0;
  let aspects: string[] | undefined;
  return {
    write(aspect, value) {
      aspects?.push(aspect);
      factors[count] = 1;
      values[count++] = value;
    },
    writeLog(aspect, value) {
      aspects?.push(aspect);
      factors[count] = value;
      values[count++] = 0;
    },
    flush(rows, offset) {
      const written = count;
      addLogs(at, at + MOST_FEATURES, (written + 3) & ~3);
      rows.set(values.subarray(0, written), offset);
      count = 0;
      return written;
    },
    aspectsOf(work) {
      const found: string[] = (aspects = []);
      work();
      [aspects, count] = [undefined, 0];
      return found;
    },
  };
}
