import { checkKnownOptions, checkPositive } from '../base/checks.js';
import { createContext, type FitContext } from '../base/context.js';
import { HarError } from '../base/error.js';
import { frameFeatures } from '../features/frames.js';
import { fitScaler, scaleRows } from '../features/scaling.js';
import { stackRows } from '../numeric/rows.js';
import { planInput } from '../pipeline/input.js';
import { cutRecording } from '../pipeline/intake.js';
import { labelsOf } from '../signal/labels.js';
import type { Recording } from '../signal/recording.js';
import { buildCorpus, type Run } from './corpus.js';
import { fitExperts, learnThresholds } from './cross-validation.js';
import { createDetector, type Detector, type DetectorState } from './detector.js';
import { describeFrames } from './frames.js';
import { nearestIndex } from './matching.js';
import { DETECTOR_OPTIONS, resolveGrid, resolveMethod, type DetectorOptions } from './options.js';
import { closeSpacing, learnSpacings } from './peaks.js';
import { searchCells } from './search.js';

const USUAL_FRAME_RATE_HZ = 5;

/** How well each number of states and length of window did for one kind of event. */
export interface SearchSurface {
  /** The kind of event. */
  label: string;
  /** Whether the scores are accuracy at EER or F1; the default model's is a mean over thresholds. */
  criterion: 'f1' | 'equal-error';
  /** The states of each row. The default model has none, and a single row. */
  states: number[];
  /** The window of each column. */
  windowSeconds: number[];
  /** The score of each cell, on training data that its model did not see. */
  scores: number[][];
  /** The cell that the detector uses, which need not have the top score. */
  chosen: {
    /** Its index in `states`; 0 for the default model. */
    row: number;
    /** Its index in `windowSeconds`. */
    column: number;
  };
}

/** A detector with the record of its search, which is not saved. */
export interface TrainedDetector extends Detector {
  /** One per kind of event; none if there was nothing to choose. */
  readonly surfaces: SearchSurface[];
}

type Framing = Pick<DetectorState, 'input' | 'frameSamples' | 'features'>;

/**
 * Learns to find the `events` that are labelled in some recordings; all other time in them counts
 * as no event. Windows and thresholds are chosen on held-out people or, failing that, held-out time.
 *
 * @example
 * const detector = await trainDetector(recordings);
 * detector.detect(recording); // [{ time: 12.3, label: 'sit to stand', score: 0.96 }, ...]
 */
export async function trainDetector(
  recordings: readonly Recording[],
  options: DetectorOptions = {},
): Promise<TrainedDetector> {
  checkKnownOptions('trainDetector', options, DETECTOR_OPTIONS);
  const context = createContext(options);
  const framing = planFraming(recordings, options);
  const frameRateHz = framing.input.rateHz / framing.frameSamples;
  const method = resolveMethod(options, frameRateHz);
  const { states, lengths, cells } = resolveGrid(options, method);
  const labels = listLabels(recordings);

  const runs = await collectRuns(recordings, framing, labels, context);
  const scaler = fitScaler(stackRows(runs.map(({ frames }) => frames)), 'standard');
  const scaled = runs.map((run) => ({ ...run, frames: scaleRows(run.frames, scaler) }));
  const corpus = buildCorpus(scaled, labels.length, Math.max(...lengths));
  // Narrowed, so that no detection passes by being near the next event.
  const tolerance = Math.min(method.tolerance, Math.max(2, closeSpacing(corpus) / 3));
  const task = { corpus, method: { ...method, tolerance } };

  const { qualities, chosen } = await searchCells({ ...task, cells }, context, options.workers);
  const thresholds = await learnThresholds(task, chosen, labels, context, options.workers);
  const experts = await fitExperts(task, chosen, corpus.spans, context);
  const kinds = learnSpacings(task, chosen).map((spacing, kind) => {
    return { label: labels[kind], threshold: thresholds[kind], spacing };
  });
  return {
    ...createDetector({ ...framing, scaler, experts, kinds }),
    surfaces: qualities.map((all, kind) => ({
      label: labels[kind],
      criterion: method.criterion,
      states: method.hmm ? states : [],
      windowSeconds: lengths.map((length) => length / frameRateHz),
      scores: states.map((_, row) => all.slice(row * lengths.length, (row + 1) * lengths.length)),
      chosen: {
        row: states.indexOf(chosen[kind].states),
        column: lengths.indexOf(chosen[kind].length),
      },
    })),
  };
}

function planFraming(recordings: readonly Recording[], options: DetectorOptions): Framing {
  const planned = planInput(recordings, options);
  const { frameRateHz = Math.min(USUAL_FRAME_RATE_HZ, planned.rateHz) } = options;
  checkPositive('frameRateHz', frameRateHz);
  const frameSamples = Math.max(1, Math.round(planned.rateHz / frameRateHz));
  const rateHz = options.rateHz ?? frameSamples * frameRateHz;
  const { features = frameFeatures({ frameSeconds: frameSamples / rateHz }) } = options;
  return { input: { ...planned, rateHz }, frameSamples, features };
}

function listLabels(recordings: readonly Recording[]): string[] {
  const labels = labelsOf(recordings, 'events');
  if (labels.length > 0) return labels.sort();
  throw new HarError(
    'input',
    'No recording has a labelled event. Give each its events as { time, label }, or put a ' +
      'time,label file beside it.',
  );
}

async function collectRuns(
  recordings: readonly Recording[],
  { input, frameSamples, features }: Framing,
  labels: readonly string[],
  context: FitContext,
): Promise<Run[]> {
  const runs: Run[] = [];
  const frameSeconds = frameSamples / input.rateHz;
  for (const [index, recording] of recordings.entries()) {
    await context.checkpoint('features', index / recordings.length);
    const windows = cutRecording(input, recording, { samples: frameSamples });
    const group =
      recording.subject === undefined ? `recording ${index}` : `person ${recording.subject}`;
    const unplaced = new Set([...recording.events].sort((a, b) => a.time - b.time));
    for (const { frames, times } of describeFrames(features, windows)) {
      const marks = [...unplaced].flatMap((event) => {
        const row = nearestIndex(times, event.time);
        if (!(Math.abs(times[row] - event.time) <= 2 * frameSeconds)) return [];
        unplaced.delete(event);
        return [{ row, kind: labels.indexOf(event.label) }];
      });
      runs.push({ frames, marks, group });
    }
    checkPlaced(recording, unplaced, context);
  }
  const placed = new Set(runs.flatMap(({ marks }) => marks.map(({ kind }) => kind)));
  const absent = JSON.stringify(labels.find((_, kind) => !placed.has(kind)));
  if (absent) throw new HarError('input', `No ${absent} event lies at a time that has samples.`);
  return runs;
}

/** A stray label is passed over. If most are stray, the labels are on another clock. */
function checkPlaced(
  { source = 'A recording', events, times }: Recording,
  unplaced: ReadonlySet<Recording['events'][number]>,
  context: FitContext,
): void {
  if (unplaced.size === 0) return;
  const [{ label, time }] = unplaced;
  const problem =
    `${source}: ${unplaced.size} of ${events.length} events lie where there are no samples, such as ` +
    `${JSON.stringify(label)} at ${time} s. The samples run from ${times[0]} to ${times.at(-1)} s.`;
  if (unplaced.size <= events.length / 2) return context.warn(`${problem} They are left out.`);
  throw new HarError('input', `${problem} Give event times in seconds on the same clock.`);
}
