import type { FitContext } from '../base/context.js';
import { HarError } from '../base/error.js';
import { runJobs, type Job, type ParallelOptions } from '../base/jobs.js';
import type { FeatureExtractor, Features } from '../features/extractor.js';
import { leakyRandomSplit, sample, type Split } from '../metrics/splits.js';
import { groupIndices } from '../numeric/indices.js';
import { createRandom } from '../numeric/random.js';
import { selectWindows } from '../signal/sliding-windows.js';
import { motionFeatures } from '../features/motion/motion.js';
import { collectExamples, cutLabelled, stackFeatures, type Cut } from '../pipeline/examples.js';
import { planPipeline, type Pipeline, type PipelineOptions } from '../pipeline/pipeline.js';
import type { Recording } from '../signal/recording.js';
import { refuseOverlaps } from './leaks.js';
import { applyNames } from './naming.js';
import { splitPeople } from './people.js';
import type { FewShotProtocol, SupervisedProtocol, ZeroShotProtocol } from './protocol.js';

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
export interface Study extends Split {
  /** The activity of each window. */
  labels: string[];
  /** The person of each window. */
  subjects: string[];
  /** The people on the test side alone; none where the split holds nobody out. */
  testSubjects: string[];
  /** Features that serve every fold, or the windows when each fold must fit its own scaling. */
  source: Features | RawWindows;
}

/** The part that describes windows, as the caller gave it. */
export interface FeaturePart {
  /** Absent for the default. */
  features?: FeatureExtractor;
}

type StudyProtocol =
  ZeroShotProtocol | SupervisedProtocol | (FewShotProtocol & { split?: undefined });

const MOST_FEATURE_PIECES = 32;

/** Describes one share of a study's windows. */
export const featuresJob: Job<RawWindows & { count: number }, FeaturePart, Features> = {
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
  options: PipelineOptions & ParallelOptions,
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
  const testSubjects = holdOutPeople(named, protocol, context.seed);
  const { window = options.window, rateHz = options.rateHz } = protocol;
  const training = named.filter(({ subject }) => !testSubjects.includes(subject as string));
  const { features, ...pipeline } = planPipeline(training, {
    ...options,
    window,
    rateHz,
    onWarning: context.warn,
  });
  const all = await cutLabelled({ ...pipeline, features }, named, context);
  const most = 'maxWindowsPerActivity' in protocol ? protocol.maxWindowsPerActivity : undefined;
  const kept = most === undefined ? all : subsample(all, most, testSubjects, context.seed);
  const cuts = kept.filter(({ labels }) => labels.length > 0);
  const labels = cuts.flatMap((cut) => cut.labels);
  const subjects = cuts.flatMap((cut) => cut.labels.map(() => cut.subject));
  if (labels.length === 0) {
    throw new HarError('input', 'No labelled stretch is as long as a window. Use a shorter one.');
  }
  return {
    ...splitWindows(subjects, testSubjects, protocol, context.seed),
    labels,
    subjects,
    testSubjects,
    source: { pipeline, cuts, scaleChannels: options.scaleChannels },
  };
}

/** The second half of {@link prepareStudy}: describes the windows, unless scaling forbids it. */
export async function finishStudy(
  study: Study & { source: RawWindows },
  { features, workers }: FeaturePart & ParallelOptions,
  context: FitContext,
): Promise<Study> {
  const { source } = study;
  if (source.scaleChannels) return study;
  const count = Math.min(source.cuts.length, MOST_FEATURE_PIECES);
  const batch = { stage: 'features', count, input: { ...source, count }, options: { features } };
  const pieces = await runJobs(featuresJob, batch, context, workers);
  return { ...study, source: stackFeatures(pieces) };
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
export function keepWindows(cuts: readonly Cut[], windows: readonly number[]): Cut[] {
  const kept = new Set(windows);
  let first = 0;
  return cuts.map((cut) => {
    const offset = first;
    first += cut.labels.length;
    return selectWindows(cut, (index) => kept.has(offset + index));
  });
}

function holdOutPeople(
  recordings: readonly Recording[],
  protocol: StudyProtocol,
  seed: number,
): string[] {
  if (protocol.split === 'leaky-random-windows') return [];
  if (protocol.split === 'same-people') {
    if (protocol.allowLeaks?.includes('samples')) return [];
    for (const fold of protocol.folds) refuseOverlaps(recordings, fold);
    return [];
  }
  const { tested } = splitPeople(recordings, protocol, seed);
  return [...new Set(tested.map(({ subject }) => subject as string))];
}

function splitWindows(
  subjects: readonly string[],
  testSubjects: readonly string[],
  { split }: StudyProtocol,
  seed: number,
): Split {
  if (split === 'leaky-random-windows') return leakyRandomSplit(subjects.length, { seed });
  const all = subjects.map((_, index) => index);
  if (split === 'same-people') return { train: all, test: all };
  const tested = new Set(testSubjects);
  return {
    train: all.filter((index) => !tested.has(subjects[index])),
    test: all.filter((index) => tested.has(subjects[index])),
  };
}
