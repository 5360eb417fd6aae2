import type { OptionNames } from '../base/checks.js';
import { JOB_OPTIONS, type FitContext } from '../base/context.js';
import { HarError } from '../base/error.js';
import { runJobs, type Job, type ParallelOptions } from '../base/jobs.js';
import type { Features } from '../features/extractor.js';
import { leakyRandomSplit, partition, sample, type Split } from '../metrics/splits.js';
import { groupIndices } from '../numeric/indices.js';
import { createRandom } from '../numeric/random.js';
import { selectRows } from '../numeric/rows.js';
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
import type { Candidate, Examples, Model } from '../projections/projection.js';
import { prototypes } from '../projections/prototypes/prototypes.js';
import type { TrainOptions } from '../recognizer/train.js';
import type { Recording } from '../signal/recording.js';
import { withoutLabels } from './judging.js';
import { holdOutPeople, refuseOverlaps } from './leakage.js';
import { applyNames, holdsPeopleOut, type SplitProtocol } from './protocol.js';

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
interface RawWindows {
  /** How the windows were cut. */
  pipeline: Omit<Pipeline, 'features'>;
  /** The windows of each recording. */
  cuts: Cut[];
  /** The scaling that each fold is to fit. */
  scaleChannels?: PipelineOptions['scaleChannels'];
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

/** Gives the examples at any of a study's window numbers. */
export type ExamplesAt = (windows: readonly number[]) => Examples;

type StudyProtocol = SplitProtocol & { task: string; split?: string; folds?: string[][] };

const MOST_FEATURE_PIECES = 32;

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
export async function prepareStudy(
  recordings: readonly Recording[],
  protocol: StudyProtocol,
  options: ModelOptions,
  context: FitContext,
): Promise<Study> {
  return finishStudy(await cutStudy(recordings, protocol, options, context), options, context);
}

/** The first half of {@link prepareStudy}: checks the split and cuts the windows. */
export async function cutStudy(
  recordings: readonly Recording[],
  protocol: StudyProtocol,
  options: PipelineOptions,
  context: FitContext,
): Promise<Study & { source: RawWindows }> {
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
  const source = { pipeline, cuts, scaleChannels: options.scaleChannels };
  return { labels, subjects, splits, testSubjects, source };
}

/** The second half of {@link prepareStudy}: describes the windows, unless scaling forbids it. */
export async function finishStudy(
  study: Study & { source: RawWindows },
  { features, workers }: ModelOptions,
  context: FitContext,
): Promise<Study> {
  const { source } = study;
  if (source.scaleChannels) return study;
  const count = Math.min(source.cuts.length, MOST_FEATURE_PIECES);
  const batch = { stage: 'features', count, input: { ...source, count }, options: { features } };
  const pieces = await runJobs(featuresJob, batch, context, workers);
  return { ...study, source: stackFeatures(pieces) };
}

/** Fits a model on those of the `training` windows that are of `seen`, and on nothing else. */
export async function fitFold(
  study: Study,
  training: readonly number[],
  seen: readonly Candidate[],
  { features, projection = prototypes() }: Parts,
  context: FitContext,
): Promise<{ model: Model; examplesAt: ExamplesAt }> {
  const windows = windowsOf(study, training, seen);
  const examplesAt = await describeStudy(study, windows, { features }, context);
  return { model: await projection.fit(examplesAt(windows), seen, context), examplesAt };
}

/** Those of some windows that belong to `activities`. */
export function windowsOf(
  { labels }: Study,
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

/** A study's features. Channel scaling, if any, is fitted on the windows of `training` alone. */
export async function describeStudy(
  { source, labels, subjects }: Study,
  training: readonly number[],
  { features = motionFeatures() }: Parts,
  context: FitContext,
): Promise<ExamplesAt> {
  let rows: Features;
  if ('cuts' in source) {
    const unscaled = { ...source.pipeline, features };
    const fitted = keepWindows(source.cuts, training);
    const pipeline = fitChannelScaling(unscaled, fitted, source.scaleChannels);
    rows = await collectExamples(pipeline, source.cuts, context);
  } else {
    rows = source;
  }
  return (windows) => ({
    ...withoutLabels(rows),
    ...selectRows(rows, windows),
    labels: windows.map((index) => labels[index]),
    subjects: windows.map((index) => subjects[index]),
  });
}

/** Keeps up to `most` windows of each activity on each side of the split. */
function subsample(cuts: Cut[], most: number, testSubjects: string[], seed: number): Cut[] {
  const keys = cuts.flatMap(({ labels, subject }) =>
    labels.map((label) => `${testSubjects.includes(subject)} ${label}`),
  );
  const random = createRandom(seed);
  const groups = groupIndices(keys.keys(), (window) => keys[window]);
  return keepWindows(
    cuts,
    groups.flatMap((group) => sample(group, most, random)),
  );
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
