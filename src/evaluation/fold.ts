import type { FitContext } from '../base/context.js';
import type { Features } from '../features/extractor.js';
import { selectRows } from '../numeric/rows.js';
import type { Candidate, Examples, Model, Projection } from '../projections/projection.js';
import { motionFeatures } from '../features/motion/motion.js';
import { prototypes } from '../projections/prototypes/prototypes.js';
import { collectExamples, fitChannelScaling } from '../pipeline/examples.js';
import { withoutLabels } from './judging.js';
import { keepWindows, type FeaturePart, type Study } from './study.js';

/** The parts that a fold is fitted with, as the caller gave them. */
export interface FoldParts extends FeaturePart {
  /** Absent for the default. */
  projection?: Projection;
}

/** Gives the examples at any of a study's window numbers. */
export type ExamplesAt = (windows: readonly number[]) => Examples;

/** Fits a model on the training side's windows of the `seen` activities, and on nothing else. */
export async function fitFold(
  study: Study,
  seen: readonly Candidate[],
  { features, projection = prototypes() }: FoldParts,
  context: FitContext,
): Promise<{ model: Model; examplesAt: ExamplesAt }> {
  const names = seen.map(({ name }) => name);
  const training = windowsOf(study, 'train', names);
  const examplesAt = await describeStudy(study, training, { features }, context);
  return { model: await projection.fit(examplesAt(training), seen, context), examplesAt };
}

/** The numbers of the windows on one side of the split that belong to `activities`. */
export function windowsOf(
  study: Study,
  side: 'train' | 'test',
  activities: readonly string[],
): number[] {
  const wanted = new Set(activities);
  return study[side].filter((index) => wanted.has(study.labels[index]));
}

/** A study's features. Channel scaling, if any, is fitted on the windows of `training` alone. */
export async function describeStudy(
  { source, labels, subjects }: Study,
  training: readonly number[],
  { features = motionFeatures() }: FeaturePart,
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
