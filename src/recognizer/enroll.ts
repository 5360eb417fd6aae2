import { checkKnownOptions, quoteAll } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { significant } from '../base/rounding.js';
import type { Features } from '../features/extractor.js';
import { fitScaler, scaleRows } from '../features/scaling.js';
import { kMeans } from '../hmm/k-means.js';
import { groupIndices, spreadOver } from '../numeric/indices.js';
import { createRandom } from '../numeric/random.js';
import { selectRows } from '../numeric/rows.js';
import type { Candidate } from '../projections/projection.js';
import { checkRecording } from '../signal/create-recording.js';
import { cropRecording } from '../signal/crop.js';
import { measureRate } from '../signal/rate.js';
import type { Recording, Stretch } from '../signal/recording.js';
import { checkName, findKnown } from './candidates.js';
import { stackFeatures } from '../pipeline/examples.js';
import { checkRecordings } from '../pipeline/input.js';
import { cutRecording } from '../pipeline/intake.js';
import { describeWindows, type Pipeline } from '../pipeline/pipeline.js';
import { uprightMarker } from '../pipeline/upright.js';
import type { TimedWindows } from '../signal/windower.js';
import { checkExampleCount } from '../timeline/counting/counters.js';
import { shownSet } from './rhythms.js';
import type { RecognizerState } from './state.js';

/** However much is ignored, the model file and the time to score a window stay bounded. */
const IGNORED = { windows: 2400, clusters: 40, leastWindows: 12 };

/** What is known of shown recordings. */
export interface ExampleOptions {
  /** How many repetitions each set that is shown has, which settles what counts as one. */
  count?: number;
}

/** The step, in samples, at which shown recordings are cut into windows of `samples`. */
export function shownStep(samples: number, shownOverlap = 1): number {
  return Math.max(1, Math.round(samples / shownOverlap));
}

/** The candidates, with these recordings added to what was shown of one, new or known. */
export function withShown(
  state: RecognizerState,
  name: string,
  recordings: Recording | readonly Recording[],
  options: ExampleOptions = {},
): Candidate[] {
  checkName(name);
  checkKnownOptions('withExamples', options, { count: true });
  if (options.count !== undefined) checkExampleCount(options.count);
  const { pipeline } = state;
  const stepSamples = exampleStep(state, `add examples of "${name}"`);
  const shown = listOf(recordings).flatMap((recording) => {
    const stretches = stretchesOf(recording, name);
    return cutShown(pipeline, { ...recording, stretches }, stepSamples, stretches.length > 0);
  });
  const parts = shown.map((windows) => describeWindows(pipeline, windows));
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
  // The first set that is shown is kept, unless a later one comes with its count.
  const set =
    known?.shown && options.count === undefined
      ? known.set
      : shownSet(state, known ?? { name }, shown, options.count);
  const candidate = {
    ...known,
    name: listed?.name ?? name,
    shown: { rows, columns, data, frames },
    set,
  };
  return listed
    ? candidates.map((it) => (it === listed ? candidate : it))
    : [...candidates, candidate];
}

/**
 * What is ignored, with these recordings added. One may hold many things, so its windows are
 * clustered, and each cluster is scored as a shown activity would be.
 */
export function withIgnored(
  state: RecognizerState,
  recordings: Recording | readonly Recording[],
): Features[] {
  if (Array.isArray(recordings) && recordings.length === 0) return [];
  const stepSamples = exampleStep(state, 'ignore recordings');
  const added = listOf(recordings).flatMap((recording) => {
    const labels = recording.stretches.map(({ label }) => label);
    const declared = labels.find((label) => findKnown(state.candidates, label));
    if (declared === undefined) {
      const cuts = cutShown(state.pipeline, recording, stepSamples, labels.length > 0);
      return cuts.map((windows) => describeWindows(state.pipeline, windows));
    }
    throw new HarError(
      'input',
      `${recording.source ?? 'The recording'} is labelled "${declared}", which is one of the activities, so it cannot be ignored. Crop it to the rest, or remove that activity.`,
    );
  });
  const sample = (features: Features, most: number): Features => {
    const { rows, columns, data } = selectRows(features, spreadOver(features.rows, most));
    return { rows, columns, data, frames: features.frames };
  };
  const all = stackFeatures([...state.ignored, sample(stackFeatures(added), IGNORED.windows)]);
  const count = Math.min(IGNORED.clusters, Math.ceil(all.rows / IGNORED.leastWindows));
  const clusters = kMeans(scaleRows(all, fitScaler(all, 'standard')), count, createRandom(0));
  return groupIndices(clusters.keys(), (row) => clusters[row]).map((rows) =>
    sample({ ...all, ...selectRows(all, rows) }, IGNORED.windows / IGNORED.clusters),
  );
}

function exampleStep(
  { pipeline, model, addsBy, shownOverlap }: RecognizerState,
  aim: string,
): number {
  if (addsBy.includes('examples')) return shownStep(pipeline.window.samples, shownOverlap);
  throw new HarError(
    'unsupported',
    `Cannot ${aim}: the model ${model.kind} does not learn from examples. The default projection does.`,
  );
}

/** The features of all the windows of a wearer's unlabelled recordings. */
export function unlabelledFeatures(
  pipeline: Pipeline,
  recordings: Recording | readonly Recording[],
): Features {
  const { stepSamples } = pipeline.window;
  const cuts = listOf(recordings).flatMap((it) => cutShown(pipeline, it, stepSamples));
  return stackFeatures(cuts.map((windows) => describeWindows(pipeline, windows)));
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

function cutShown(
  pipeline: Pipeline,
  recording: Recording,
  stepSamples: number,
  labelled = false,
): TimedWindows[] {
  const { input, window, features } = pipeline;
  const [wholeSeconds, shortestSeconds] = [window.samples / input.rateHz, features.anyLength?.[0]];
  const size = { ...window, stepSamples };
  const isShort = ({ start, end }: Stretch): boolean =>
    end - start < wholeSeconds && end - start >= (shortestSeconds ?? Infinity);
  // Each take that fills no window gives one of its own length, where the features allow that.
  const takes = labelled
    ? recording.stretches.filter(isShort).map((it) => cropRecording(recording, it.start, it.end))
    : [recording];
  const cuts = takes.map((take) => cutRecording(input, take, { ...size, shortestSeconds }));
  if (labelled) {
    const stretches = recording.stretches.filter((it) => !isShort(it));
    if (stretches.length > 0) {
      cuts.push(cutRecording(input, { ...recording, stretches }, { ...size, labelled }));
    }
  }
  const mark = uprightMarker(pipeline);
  const filled = cuts.filter(({ offsets }) => offsets.length > 0);
  if (filled.length > 0) return filled.map(mark);
  const { times, source = 'The recording' } = recording;
  const [seconds, needed] = [
    times.length / (measureRate(times) ?? Infinity),
    shortestSeconds ?? wholeSeconds,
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
