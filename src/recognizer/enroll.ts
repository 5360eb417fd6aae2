import { quoteAll } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { significant } from '../base/rounding.js';
import type { Features } from '../features/extractor.js';
import type { Candidate } from '../projections/projection.js';
import { checkRecording } from '../signal/create-recording.js';
import { measureRate } from '../signal/rate.js';
import type { Recording, Stretch } from '../signal/recording.js';
import { checkName, findKnown } from './candidates.js';
import { stackFeatures } from '../pipeline/examples.js';
import { checkRecordings } from '../pipeline/input.js';
import { cutRecording } from '../pipeline/intake.js';
import { describeWindows, type Pipeline } from '../pipeline/pipeline.js';
import type { RecognizerState } from './state.js';

/** The step, in samples, at which shown recordings are cut into windows of `samples`. */
export function shownStep(samples: number, shownOverlap = 1): number {
  return Math.max(1, Math.round(samples / shownOverlap));
}

/** The candidates, with these recordings added to what was shown of one, new or known. */
export function withShown(
  state: RecognizerState,
  name: string,
  recordings: Recording | readonly Recording[],
): Candidate[] {
  checkName(name);
  const { pipeline, model, addsBy, shownOverlap } = state;
  if (!addsBy.includes('examples')) {
    throw new HarError(
      'unsupported',
      `Cannot add examples of "${name}": the model ${model.kind} does not learn from them. The default projection does.`,
    );
  }
  const stepSamples = shownStep(pipeline.window.samples, shownOverlap);
  const parts = listOf(recordings).map((recording) => {
    const stretches = stretchesOf(recording, name);
    return describeWhole(pipeline, { ...recording, stretches }, stepSamples, stretches.length > 0);
  });
  const { candidates, trained } = state;
  // The names of activities that were only ever shown are the user's own, and match exactly.
  const matchable = candidates.filter(
    (it) => it.name === name || it.meaning || findKnown(trained, it.name),
  );
  const listed = findKnown(matchable, name);
  const known = listed ?? findKnown(trained, name);
  const { rows, columns, data, frames } = stackFeatures(
    known?.shown ? [known.shown, ...parts] : parts,
  );
  const candidate = {
    ...known,
    name: listed?.name ?? name,
    shown: { rows, columns, data, frames },
  };
  return listed
    ? candidates.map((it) => (it === listed ? candidate : it))
    : [...candidates, candidate];
}

/** The features of all the windows of a wearer's unlabelled recordings. */
export function unlabelledFeatures(
  pipeline: Pipeline,
  recordings: Recording | readonly Recording[],
): Features {
  const { stepSamples } = pipeline.window;
  return stackFeatures(listOf(recordings).map((it) => describeWhole(pipeline, it, stepSamples)));
}

/** The stretches of this activity, or of the recording's only one under whatever name. */
function stretchesOf(
  { stretches = [], source = 'The recording' }: Recording,
  name: string,
): Stretch[] {
  const labels = [...new Set(stretches.map(({ label }) => label))];
  const own = findKnown(
    labels.map((label) => ({ name: label })),
    name,
  );
  if (labels.length < 2) return [...stretches];
  if (own) return stretches.filter(({ label }) => label === own.name);
  throw new HarError(
    'input',
    `${source} is labelled with ${quoteAll(labels)}, but not with "${name}". Use one of those names, or give a recording of "${name}" alone.`,
  );
}

function listOf(recordings: Recording | readonly Recording[]): readonly Recording[] {
  if (Array.isArray(recordings)) {
    checkRecordings(recordings);
    return recordings;
  }
  checkRecording(recordings as Recording);
  return [recordings as Recording];
}

function describeWhole(
  pipeline: Pipeline,
  recording: Recording,
  stepSamples: number,
  labelled = false,
): Features {
  const { input, window } = pipeline;
  const windows = cutRecording(input, recording, { ...window, stepSamples, labelled });
  if (windows.offsets.length > 0) return describeWindows(pipeline, windows);
  const { times, source = 'The recording' } = recording;
  const [seconds, needed] = [
    times.length / (measureRate(times) ?? Infinity),
    window.samples / input.rateHz,
  ].map((value) => significant(value));
  const problem =
    seconds < needed
      ? `it lasts ${seconds} s`
      : `no ${labelled ? 'labelled ' : ''}part of it lasts that long without a gap`;
  throw new HarError(
    'input',
    `${source} is shorter than one window: ${needed} s are needed, but ${problem}.`,
  );
}
