import { createContext, type FitContext, type JobOptions } from '../base/context.js';
import { HarError } from '../base/error.js';
import type { Features } from '../features/extractor.js';
import { fitScaler, type ScalingMethod } from '../features/scaling.js';
import { stackRows } from '../numeric/rows.js';
import type { Examples } from '../projections/projection.js';
import type { Recording } from '../signal/recording.js';
import type { RecordingWindows } from '../signal/sliding-windows.js';
import type { Unclassified } from '../signal/unclassified.js';
import type { TimedWindows } from '../signal/windower.js';
import type { Windows } from '../signal/windows.js';
import { cutRecording } from './intake.js';
import {
  checkTrainingOptions,
  describeWindows,
  noWindows,
  planPipeline,
  type Pipeline,
  type PipelineOptions,
} from './pipeline.js';
import { uprightMarker } from './upright.js';

/** The labelled windows of one recording. */
export interface Cut extends TimedWindows {
  labels: string[];
  /** Empty when it is not known. */
  subject: string;
  site?: string;
}

/** Labelled feature rows that know where they came from. */
export interface LocatedExamples extends Examples {
  /** When each row's window starts, in seconds on its recording's clock. */
  starts: Float64Array;
  /** The index of each row's recording. */
  recordings: Int32Array;
}

const WINDOWS_PER_CHECKPOINT = 512;
/** Up to this share of recordings may be wrong as a whole, as a few in a large study will be. */
const MOST_MISFITS = 0.02;

/**
 * The features of every labelled window, as `train` would give them to a projection.
 * Any channel scaling is fitted on these recordings, so keep test people out of them.
 *
 * @example
 * const { data, labels, subjects } = await extractExamples(recordings, { window: { seconds: 2 } });
 */
export async function extractExamples(
  recordings: readonly Recording[],
  options: PipelineOptions & JobOptions = {},
): Promise<LocatedExamples> {
  checkTrainingOptions('extractExamples', options);
  return (await fitPipeline(recordings, options, createContext(options))).examples;
}

/** Plans a pipeline, fits its scaling, and puts the recordings through it. */
export async function fitPipeline(
  recordings: readonly Recording[],
  options: PipelineOptions,
  context: FitContext,
): Promise<{ pipeline: Pipeline; examples: LocatedExamples }> {
  const plan = planPipeline(recordings, { ...options, onWarning: context.warn });
  if (recordings.every(({ stretches }) => stretches.length === 0)) {
    throw new HarError(
      'input',
      'No recording says which activity it holds. Give each a label, or labelled stretches.',
    );
  }
  const cuts = await cutLabelled(plan, recordings, context);
  const pipeline = fitChannelScaling(plan, cuts, options.scaleChannels);
  return { pipeline, examples: await collectExamples(pipeline, cuts, context) };
}

/** The labelled windows of each recording, unscaled. */
export async function cutLabelled(
  pipeline: Pipeline,
  recordings: readonly Recording[],
  context: FitContext,
): Promise<Cut[]> {
  const { input, window } = pipeline;
  const cuts: Cut[] = [];
  let misfits = 0;
  const markers = new Map<string, ReturnType<typeof uprightMarker>>();
  const lost = new Map<string, { seconds: number; source: string }>();
  for (const [index, recording] of recordings.entries()) {
    await context.checkpoint('windows', index / recordings.length);
    const source = recording.source ?? `Recording ${index + 1}`;
    const onUnclassified = ({ start, end, cause }: Unclassified): void => {
      // These two also lie between any two stretches.
      if (cause === 'gap' || cause === 'too-short') return;
      const known = lost.get(cause) ?? { seconds: 0, source };
      lost.set(cause, { ...known, seconds: known.seconds + end - start });
    };
    const options = { ...window, labelled: true, onUnclassified };
    let windows: RecordingWindows;
    try {
      windows = cutRecording(input, { ...recording, source }, options);
    } catch (error) {
      const isMisfit = error instanceof HarError && error.code === 'mismatch';
      if (!isMisfit || ++misfits > MOST_MISFITS * recordings.length) throw error;
      context.warn(`One recording is left out. ${error.message}`);
      const [starts, runs] = [new Float64Array(0), new Int32Array(0)];
      windows = { ...noWindows(pipeline), starts, runs };
    }
    const { subject, site } = recording;
    const wearer = JSON.stringify([subject ?? index, site]);
    const mark = markers.get(wearer) ?? uprightMarker(pipeline);
    markers.set(wearer, mark);
    cuts.push({ ...mark(windows), labels: windows.labels ?? [], subject: subject ?? '', site });
  }
  for (const [cause, { seconds, source }] of lost) {
    if (seconds < 1) continue;
    context.warn(
      `${Math.round(seconds)} s of labelled time are left out as ${cause}, first in ${source}.`,
    );
  }
  return cuts;
}

/** The pipeline with its channels scaled as the samples in these windows suggest. */
export function fitChannelScaling(
  pipeline: Pipeline,
  cuts: readonly Windows[],
  method: ScalingMethod | undefined,
): Pipeline {
  const spans = cuts.flatMap((cut) => coveredSpans(cut).map((span) => ({ cut, ...span })));
  if (method === undefined || spans.length === 0) return pipeline;
  const data = new Float32Array(spans.reduce((sum, { from, to }) => sum + to - from, 0));
  const scalers = pipeline.input.channels.map((_, c) => {
    let filled = 0;
    for (const { cut, from, to } of spans) {
      data.set(cut.signal[c].subarray(from, to), filled);
      filled += to - from;
    }
    return fitScaler({ rows: data.length, columns: 1, data }, method);
  });
  const offsets = Float32Array.from(scalers, (scaler) => scaler.offsets[0]);
  const factors = Float32Array.from(scalers, (scaler) => scaler.factors[0]);
  return { ...pipeline, scaler: { offsets, factors } };
}

/** The features of all the cuts' windows, in order. */
export async function collectExamples(
  pipeline: Pipeline,
  cuts: readonly Cut[],
  context: FitContext,
): Promise<LocatedExamples> {
  const labels = cuts.flatMap((cut) => cut.labels);
  const parts = [describeWindows(pipeline, noWindows(pipeline))];
  const starts = new Float64Array(labels.length);
  const recordings = new Int32Array(labels.length);
  let done = 0;
  for (const [index, cut] of cuts.entries()) {
    starts.set(cut.starts, done);
    recordings.fill(index, done, done + cut.starts.length);
    for (let from = 0; from < cut.offsets.length; from += WINDOWS_PER_CHECKPOINT) {
      const windows = sliceWindows(cut, from, from + WINDOWS_PER_CHECKPOINT);
      parts.push(describeWindows(pipeline, windows));
      done += windows.offsets.length;
      await context.checkpoint('features', done / labels.length);
    }
  }
  const subjects = Array.from(recordings, (index) => cuts[index].subject);
  const examples = { ...stackFeatures(parts), labels, subjects, starts, recordings };
  if (cuts.every(({ site }) => site === undefined)) return examples;
  return { ...examples, sites: Array.from(recordings, (index) => cuts[index].site ?? '') };
}

/** Feature rows of one shape, one below the other. */
export function stackFeatures(parts: readonly Features[]): Features {
  return { ...parts[0], ...stackRows(parts) };
}

/** A view of some consecutive windows, and of no more of the signal than they cover. */
function sliceWindows(windows: Windows, from: number, to: number): Windows {
  const offsets = windows.offsets.subarray(from, to);
  const [first, end] = [offsets[0], offsets[offsets.length - 1] + windows.length];
  const signal = windows.signal.map((channel) => channel.subarray(first, end));
  const upright = windows.upright?.subarray(3 * from, 3 * to);
  return { ...windows, signal, upright, offsets: offsets.map((offset) => offset - first) };
}

function coveredSpans({ offsets, length }: Windows): { from: number; to: number }[] {
  const spans: { from: number; to: number }[] = [];
  for (const offset of offsets) {
    const last = spans.at(-1);
    if (last && offset <= last.to) last.to = offset + length;
    else spans.push({ from: offset, to: offset + length });
  }
  return spans;
}
