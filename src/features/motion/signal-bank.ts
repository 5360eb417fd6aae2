import { LANE_KERNELS, LANES } from '../../numeric/kernels/lane.js';
import { SERIES_KERNELS, type SeriesKernels } from '../../numeric/kernels/series.js';
import { SPECTRUM_KERNELS, writeSpectrumTables } from '../../numeric/kernels/spectrum.js';
import { createWorkspace, placeAreas } from '../../numeric/workspace.js';
import { BANDS, type Scales } from './scales.js';

/**
 * Where a signal's results lie, in floats from {@link SignalBank.resultsAt}. The entries of each
 * are {@link LANES} apart, in the order that its kernel writes them. All but the tails are of the
 * standardized signal.
 */
export const RESULTS = { tails: 0, sums: 8, rise: 24, power: 32, bands: 48 } as const;
const RESULT_FLOATS = RESULTS.bands + LANES * BANDS;

/** Numbered slots that each hold one window of one signal, and what was measured of it. */
export interface SignalBank {
  /** The samples, from {@link SignalBank.at}, and the results. */
  floats: Float32Array;
  /** Kernels that work on the slots. */
  series: SeriesKernels;
  /** The distance between slots. */
  stride: number;
  /** The noise of each slot's sensor, to be set before it is measured. */
  noises: Float64Array;
  /** Each slot's mean. */
  means: Float64Array;
  /** Each slot's standard deviation plus its noise. */
  spreads: Float64Array;
  /** Where the floats that were asked for as `spare` lie. */
  spare: number;
  /** Where a slot's samples lie. */
  at(slot: number): number;
  /** Where a slot's {@link RESULTS} lie. */
  resultsAt(slot: number): number;
  /** The correlation of two measured slots, damped by their noise. */
  correlation(a: number, b: number): number;
  /** Measures the slots up to `to`. `from` is a multiple of {@link LANES}. */
  measure(from: number, to: number, detailed: boolean): void;
}

/** A bank of `slots` signals, a multiple of {@link LANES}. No slot's results depend on another's. */
export function createSignalBank(scales: Scales, slots: number, spare: number): SignalBank {
  const { length, size, edges, logHz, unbiasing } = scales;
  const stride = padded(length);
  const places = layOut(scales, slots, spare);
  const space = createWorkspace(places.end);
  const { floats, doubles } = space;
  const series = space.bind(SERIES_KERNELS);
  const lanes = space.bind(LANE_KERNELS);
  const spectra = space.bind(SPECTRUM_KERNELS);
  const [noises, means, spreads] = [0, 1, 2].map(() => new Float64Array(slots).fill(1));
  writeSpectrumTables(space, size, places.tables);
  space.integers.set(edges, places.edges);
  floats.set(logHz, places.logHz);
  floats.set(unbiasing, places.unbiasing);

  const at = (slot: number): number => places.samples + slot * stride;
  const resultsAt = (slot: number): number =>
    places.results + (slot >> 2) * RESULT_FLOATS + (slot & 3);

  function standardize(first: number): void {
    const { sorted, scaling } = places;
    const moments = places.moments >> 1;
    lanes.moments(sorted, length, moments);
    for (let lane = 0, slot = first; lane < LANES; lane++, slot++) {
      means[slot] = doubles[moments + lane];
      spreads[slot] = Math.sqrt(doubles[moments + LANES + lane]) + noises[slot];
      // With a spread of 1, single precision holds the powers of a signal of any size.
      floats[scaling + lane] = means[slot];
      floats[scaling + LANES + lane] = 1 / spreads[slot];
    }
    const sums = resultsAt(first) + RESULTS.sums;
    lanes.standardize(sorted, length, scales.jerkLag, scaling, places.work, sums);
  }

  function measureSideBySide(first: number, detailed: boolean): void {
    const { sorted, work, power, tables } = places;
    const results = resultsAt(first);
    lanes.interleave(at(first), stride, sorted);
    standardize(first);
    lanes.tails(sorted, length, scales.tailRank, results + RESULTS.tails);
    spectra.power(work, length, size, tables, power);
    lanes.bandSums(power, places.edges, BANDS, results + RESULTS.bands);
    if (!detailed) return;
    const inBands = power + LANES * edges[0];
    lanes.weightedSums(inBands, logHz.length, places.logHz, results + RESULTS.power);
    const lags = unbiasing.length;
    spectra.autocorrelation(power, lags, size, tables, work);
    lanes.greatestRise(power, lags, places.unbiasing, scales.firstLag, results + RESULTS.rise);
  }

  function correlation(a: number, b: number): number {
    return series.covariance(at(a), at(b), length, means[a], means[b], 1 / spreads[a]) / spreads[b];
  }

  function measure(from: number, to: number, detailed: boolean): void {
    for (let first = from; first < to; first += LANES) measureSideBySide(first, detailed);
  }

  return {
    floats,
    series,
    stride,
    noises,
    means,
    spreads,
    spare: places.spare,
    at,
    resultsAt,
    correlation,
    measure,
  };
}

type Area = 'moments' | 'results' | 'scaling' | 'edges' | 'logHz' | 'unbiasing' | 'tables';
type SignalArea = 'spare' | 'samples' | 'sorted' | 'work' | 'power';

function layOut(
  scales: Scales,
  slots: number,
  spare: number,
): Record<Area | SignalArea | 'end', number> {
  const sizes = {
    moments: 4 * LANES,
    spare,
    results: (slots / LANES) * RESULT_FLOATS,
    scaling: 2 * LANES,
    edges: BANDS + 1,
    logHz: scales.logHz.length,
    unbiasing: scales.unbiasing.length,
    tables: 2.5 * scales.size,
    samples: slots * padded(scales.length),
    sorted: LANES * padded(scales.length),
    work: LANES * scales.size,
    power: LANES * (scales.size / 2 + 1),
  };
  const { at, length } = placeAreas(sizes, padded);
  return { ...at, end: length };
}

function padded(floats: number): number {
  return LANES * Math.ceil(floats / LANES);
}
