import type { OptionNames } from '../base/checks.js';
import { JOB_OPTIONS, type FitContext } from '../base/context.js';
import { HarError } from '../base/error.js';
import { runJobs, type Job, type ParallelOptions } from '../base/jobs.js';
import type { AnyExtractor, Features } from '../features/extractor.js';
import { leakyRandomSplit, partition, sample, type Split } from '../metrics/splits.js';
import { groupIndices } from '../numeric/indices.js';
import { createRandom } from '../numeric/random.js';
import { selectRows } from '../numeric/rows.js';
import { slidingMoments } from '../numeric/series/sliding.js';
import {
  collectExamples,
  cutLabelled,
  fitChannelScaling,
  stackFeatures,
  type Cut,
} from '../pipeline/examples.js';
import { selectWindows } from '../signal/sliding-windows.js';
import { motionFeatures } from '../features/motion/motion.js';
import {
  PIPELINE_OPTIONS,
  planPipeline,
  type Pipeline,
  type PipelineOptions,
} from '../pipeline/pipeline.js';
import type { Candidate, Examples } from '../projections/projection.js';
import type { TrainOptions } from '../recognizer/train.js';
import { withoutLabels } from './judging.js';
import { holdOutPeople, refuseOverlaps } from './leakage.js';
import { applyNames, holdsPeopleOut, type SplitProtocol, type Experiment } from './protocol.js';

/** The pipeline to evaluate, as `train` takes it. A protocol's window and rate override these. */
export interface ModelOptions extends Omit<TrainOptions, 'refusal'>, ParallelOptions {}

/** For `checkKnownOptions`. */
export const MODEL_OPTIONS: OptionNames<ModelOptions> = {
  space: true,
  projection: true,
  ...PIPELINE_OPTIONS,
  ...JOB_OPTIONS,
  workers: true,
};

/** The options that are functions, which a thread rebuilds. Each is absent for its default. */
export type Parts = Pick<ModelOptions, 'features' | 'projection'>;

/** Windows that are still to be described, with all of the pipeline that is plain data. */
interface RawWindows extends Pick<PipelineOptions, 'scaleChannels'> {
  pipeline: Omit<Pipeline, 'features'>;
  cuts: Cut[];
  /** The same windows, with no more of their samples than fitting the scaling needs. */
  toFit: Cut[];
}

/** A protocol's labelled windows, numbered in one sequence and split. It is plain data. */
export interface Study {
  /** The activity of each window. */
  labels: string[];
  /** The person of each window. */
  subjects: string[];
  /** One split, or one for each turn of a cross-validation. */
  splits: Split[];
  /** The people who are held out in any of them. */
  testSubjects: string[];
  /** Features that serve every fold, or the windows when each fold must fit its own scaling. */
  source: Features | RawWindows;
}

/** An experiment that trains a model. */
export type Trial<Given = StudyProtocol> = Experiment<Given, ModelOptions>;

type StudyProtocol = SplitProtocol & { task: string; split?: string; folds?: string[][] };

/** What one fold learns from. */
interface Training {
  /** The activities that have windows to train on. */
  seen: Candidate[];
  examples: Examples;
  /** The examples at any of the study's window numbers, scaled as the fold's own. */
  examplesAt(windows: readonly number[]): Examples;
}

const MOST_FEATURE_PIECES = 32;

/** Folds that keep the activities with the extreme samples have the same min-max scaling. */
const lastDescribed = new WeakMap<
  RawWindows,
  { scaling: string; features: AnyExtractor; rows: Features }
>();

/** Describes one share of a study's windows. */
export const featuresJob: Job<RawWindows & { count: number }, Parts, Features> = {
  name: 'features',
  run({ pipeline, cuts, count }, index, { features = motionFeatures() }, context) {
    const edge = (piece: number): number => Math.floor((piece * cuts.length) / count);
    const share = cuts.slice(edge(index), edge(index + 1));
    return collectExamples({ ...pipeline, features }, share, context);
  },
};

/** Cuts the recordings into windows once, and describes them once unless scaling forbids it. */
export async function prepareStudy(trial: Trial): Promise<Study> {
  return finishStudy(await cutStudy(trial), trial);
}

/** The first half of {@link prepareStudy}: checks the split and cuts the windows. */
export async function cutStudy(trial: Trial): Promise<Study & { source: RawWindows }> {
  const { recordings, protocol, options, context } = trial;
  const named = applyNames(recordings, protocol).filter(({ stretches }) => stretches.length > 0);
  const { split, folds = [], allowLeaks, maxWindowsPerActivity } = protocol;
  if (split === 'same-people' && !allowLeaks?.includes('samples')) {
    for (const fold of folds) refuseOverlaps(named, fold);
  }
  const turns: string[][] = holdsPeopleOut(split)
    ? holdOutPeople(named, protocol, context.seed)
    : [[]];
  const testSubjects = turns.flat();
  const { window = options.window, rateHz = options.rateHz } = protocol;
  // Every turn of a cross-validation shares its channels, rate and window with the first.
  const training = named.filter(({ subject }) => !turns[0].includes(subject as string));
  const { features, ...pipeline } = planPipeline(training, {
    ...options,
    window,
    rateHz,
    onWarning: context.warn,
  });
  const all = await cutLabelled({ ...pipeline, features }, named, context);
  const kept = maxWindowsPerActivity
    ? subsample(all, maxWindowsPerActivity, testSubjects, context.seed)
    : all;
  const cuts = kept.filter(({ labels }) => labels.length > 0);
  const labels = cuts.flatMap((cut) => cut.labels);
  const subjects = cuts.flatMap((cut) => cut.labels.map(() => cut.subject));
  if (labels.length === 0) {
    throw new HarError('input', 'No labelled stretch is as long as a window. Use a shorter one.');
  }
  const splits = turns.map((people): Split => {
    if (split === 'leaky-random-windows') return leakyRandomSplit(labels.length, context);
    const { train, test } = partition(labels.length, (window) => people.includes(subjects[window]));
    return { train, test: split === 'same-people' ? train : test };
  });
  const { scaleChannels } = options;
  const toFit = scaleChannels === 'min-max' ? cuts.map(extremesOf) : cuts;
  const source = { pipeline, cuts, toFit, scaleChannels };
  return { labels, subjects, splits, testSubjects, source };
}

/** The second half of {@link prepareStudy}: describes the windows, unless scaling forbids it. */
export async function finishStudy(
  study: Study & { source: RawWindows },
  { options: { features, workers }, context }: Trial,
): Promise<Study> {
  const { source } = study;
  if (source.scaleChannels) return study;
  const count = Math.min(source.cuts.length, MOST_FEATURE_PIECES);
  const batch = { stage: 'features', count, input: { ...source, count }, options: { features } };
  const pieces = await runJobs(featuresJob, batch, context, workers);
  return { ...study, source: stackFeatures(pieces) };
}

/** Those windows of a split's training side that are of `activities`. Only they fit any scaling. */
export async function prepareTraining(
  study: Study,
  side: readonly number[],
  activities: readonly Candidate[],
  { features = motionFeatures() }: Parts,
  context: FitContext,
): Promise<Training> {
  const { source, labels, subjects } = study;
  const training = windowsOf(study, side, activities);
  if (training.length === 0) {
    const advice = 'Add activities, or choose other testSubjects or a shorter window.';
    throw new HarError('input', `A fold has no window to train on. ${advice}`);
  }
  const rows = 'cuts' in source ? await describeFor(training, source, features, context) : source;
  const all = { ...withoutLabels(rows), labels, subjects };
  const examplesAt = (windows: readonly number[]): Examples => selectExamples(all, windows);
  const seen = activitiesIn(study, training, activities);
  return { seen, examples: examplesAt(training), examplesAt };
}

/** The features of every window, with the channels scaled as the `training` windows suggest. */
async function describeFor(
  training: readonly number[],
  source: RawWindows,
  features: AnyExtractor,
  context: FitContext,
): Promise<Features> {
  const { pipeline, cuts, toFit, scaleChannels } = source;
  const fitted = keepWindows(toFit, training);
  const scaled = fitChannelScaling({ ...pipeline, features }, fitted, scaleChannels);
  const scaling = JSON.stringify(scaled.scaler);
  const last = lastDescribed.get(source);
  if (last?.scaling === scaling && last.features === features) return last.rows;
  const rows = await collectExamples(scaled, cuts, context);
  lastDescribed.set(source, { scaling, features, rows });
  return rows;
}

/** A copy of the examples in these rows. */
export function selectExamples(all: Examples, rows: readonly number[]): Examples {
  const { labels, subjects } = all;
  return {
    ...all,
    ...selectRows(all, rows),
    labels: rows.map((row) => labels[row]),
    subjects: rows.map((row) => subjects[row]),
  };
}

/** Those of some windows that belong to `activities`. */
export function windowsOf(
  { labels }: Pick<Study, 'labels'>,
  windows: readonly number[],
  activities: readonly Candidate[],
): number[] {
  const wanted = new Set(activities.map(({ name }) => name));
  return windows.filter((window) => wanted.has(labels[window]));
}

/** Those of some activities that have any of these windows. */
export function activitiesIn(
  { labels }: Study,
  windows: readonly number[],
  activities: readonly Candidate[],
): Candidate[] {
  const found = new Set(windows.map((window) => labels[window]));
  return activities.filter(({ name }) => found.has(name));
}

/** Each window as two samples: its least and its greatest. */
function extremesOf(cut: Cut): Cut {
  const signal = cut.signal.map(
    (channel) => slidingMoments([channel], cut.offsets, cut.length).data,
  );
  return { ...cut, signal, length: 2, offsets: cut.offsets.map((_, w) => 4 * w + 2) };
}

/** Keeps up to `most` windows of each activity on each side of the split. */
function subsample(cuts: Cut[], most: number, testSubjects: string[], seed: number): Cut[] {
  const keys = cuts.flatMap(({ labels, subject }) =>
    labels.map((label) => `${testSubjects.includes(subject)} ${label}`),
  );
  const random = createRandom(seed);
  const groups = groupIndices(keys.keys(), (window) => keys[window]);
  const drawn = groups.flatMap((group) => sample(group, most, random));
  return keepWindows(cuts, drawn);
}

/** The cuts with only these windows, which are numbered in one sequence. */
function keepWindows(cuts: readonly Cut[], windows: readonly number[]): Cut[] {
  const kept = new Set(windows);
  let first = 0;
  return cuts.map((cut) => {
    const offset = first;
    first += cut.labels.length;
    return selectWindows(cut, (index) => kept.has(offset + index));
  });
}
