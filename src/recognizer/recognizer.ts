import { checkKnownOptions, checkRange } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { checkRecording } from '../signal/create-recording.js';
import type { Channel, Recording, SampleStream } from '../signal/recording.js';
import { checkNames } from '../spaces/names.js';
import { type Meaning, nameWarnings } from '../spaces/space.js';
import { advise, type Advice } from './advice.js';
import {
  asTrained,
  describedCandidate,
  findKnown,
  namedCandidate,
  namedCandidates,
  withCandidate,
  withoutCandidate,
  type ActivityDescription,
} from './candidates.js';
import { withIgnored, withShown, unlabelledFeatures, type ExampleOptions } from './enroll.js';
import type { SampleSource } from '../pipeline/intake.js';
import { openLive, streamUpdates, type LiveSession } from './live.js';
import { pacedWindow } from '../pipeline/pipeline.js';
import { checkUpright, type Upright } from '../pipeline/upright.js';
import { createPredictor, type Prediction } from './predict.js';
import { saveRecognizer } from './save.js';
import { createDiary, type DaySummary, type SummaryOptions } from '../timeline/days.js';
import type { CountedTimeline, SmoothingOptions } from '../timeline/smoothing.js';
import type { RecognizerState, Refusal } from './state.js';
import type { LiveOptions, LiveUpdate } from './tracker.js';

/**
 * A trained pipeline with its candidate activities. It never changes: each `with` method returns a
 * new one. A recording whose channels, units, gravity or rate do not fit is a `mismatch` error.
 */
export interface Recognizer {
  /** The activities that a window may be given. */
  readonly activities: readonly string[];
  /** The channels that a recording must have. Others are ignored. */
  readonly channels: readonly Channel[];
  /** The rate that recordings are resampled to. */
  readonly rateHz: number;
  /** The length of a window, and the step from one to the next. */
  readonly window: {
    /** The length. */
    readonly seconds: number;
    /** The step. */
    readonly stepSeconds: number;
  };
  /** The `id` of the space that it was trained with, if any. */
  readonly spaceId: string | undefined;
  /** What to check in the activities that are known by name alone: a meaning that was guessed, or two names that mean the same. */
  readonly warnings: readonly string[];

  /**
   * One prediction per window. A recording shorter than a window gives none or, with the pretrained
   * recognizers, one of its own length if it lasts 1.5 s.
   */
  classify(recording: Recording): Prediction[];
  /** The recording as smoothed segments, with the time per activity and the time left out. */
  timeline(recording: Recording, options?: SmoothingOptions): CountedTimeline;
  /** What was done on each day of a recording or a long file. */
  summarize(samples: Recording | SampleStream, options?: SummaryOptions): Promise<DaySummary[]>;
  /** Starts a session that takes samples as they come. */
  live(source: SampleSource, options?: LiveOptions): LiveSession;
  /** Classifies a long file or a live sensor, with an update whenever a window is complete. */
  stream(samples: SampleStream, options?: LiveOptions): AsyncGenerator<LiveUpdate>;

  /** Loads what the space needs for these names. Call it before naming an unusual activity. */
  prepare(names: readonly string[]): Promise<void>;
  /** Adds an activity by its name, or by a description in the space's attributes. */
  withActivity(name: string, options?: { description?: ActivityDescription }): Recognizer;
  /** Replaces the list of activities. Those already known keep what was learned of them. */
  withActivities(names: readonly string[]): Recognizer;
  /**
   * Adds an activity by showing it, or refines a known one. Of a labelled recording, only the
   * stretches with this name, or with its only label, are used; several other labels are an error.
   */
  withExamples(
    name: string,
    recordings: Recording | readonly Recording[],
    options?: ExampleOptions,
  ): Recognizer;
  /**
   * Shows what to ignore: windows like these get `label: null`. Of a labelled recording, only the
   * labelled time is used. An empty list forgets them all.
   */
  withIgnored(recordings: Recording | readonly Recording[]): Recognizer;
  /** Removes an activity, and any examples that were shown of it. */
  withoutActivity(name: string): Recognizer;
  /** Changes when a window gets `label: null`. */
  withRefusal(refusal: Refusal): Recognizer;
  /** Changes how often a window is classified. Each starts at the sample nearest its time. */
  withStep(seconds: number): Recognizer;
  /** Changes the length of a pretrained recognizer's windows, from 1.5 to 10 s, and the step with it. */
  withWindow(seconds: number): Recognizer;
  /** States which way is up on the device, for a recognizer that would learn it from walking. */
  withUpright(upright: Upright): Recognizer;
  /** Adjusts to one wearer, from unlabelled recordings of the present activities. */
  adaptTo(recordings: Recording | readonly Recording[]): Recognizer;
  /** Predicts how some names would fare beside the present activities; by default, those alone. */
  advise(names?: readonly string[]): Advice;
  /** What an activity's name was taken to mean, if anything. */
  meaningOf(name: string): Meaning | undefined;
  /** The model file, which `loadRecognizer` reads. */
  save(): Uint8Array<ArrayBuffer>;
}

type Needed = 'pipeline' | 'model' | 'addsBy' | 'trained';

/** A recognizer around a fitted model. Its candidates are by default the trained activities. */
export function createRecognizer(
  parts: Pick<RecognizerState, Needed> & Partial<RecognizerState>,
): Recognizer {
  const { candidates = parts.trained, shownOverlap = 1, refusal = true } = parts;
  const { spaceId = parts.space?.id, ignored = [] } = parts;
  const state: RecognizerState = { ...parts, candidates, ignored, shownOverlap, refusal, spaceId };
  checkRefusal(refusal);
  const { pipeline } = state;
  const { channels, rateHz } = pipeline.input;
  const { samples, stepSamples } = pipeline.window;
  const activities = Object.freeze(candidates.map(({ name }) => name));
  const predict = createPredictor(state);
  const changed = (change: Partial<RecognizerState>): Recognizer =>
    createRecognizer({ ...state, ...change });
  const live: Recognizer['live'] = (source, options) => openLive(state, predict, source, options);

  function whole(recording: Recording, options: LiveOptions): [LiveUpdate[], LiveSession] {
    checkRecording(recording);
    const session = live(recording, options);
    return [[session.pushChunk(recording), session.end()], session];
  }

  return Object.freeze<Recognizer>({
    activities,
    channels: Object.freeze(channels.map((channel) => Object.freeze({ ...channel }))),
    rateHz,
    window: Object.freeze({ seconds: samples / rateHz, stepSeconds: stepSamples / rateHz }),
    spaceId,
    warnings: Object.freeze(
      nameWarnings(candidates, (it) => Boolean(it.shown ?? findKnown(state.trained, it.name))),
    ),
    classify(recording) {
      const [updates] = whole(recording, { smoothing: false });
      return updates.flatMap(({ predictions }) => predictions);
    },
    timeline(recording, smoothing = {}) {
      const [updates, session] = whole(recording, { smoothing });
      return {
        segments: updates.flatMap(({ segments }) => segments),
        totals: session.totals(),
        unclassified: updates.flatMap(({ unclassified }) => unclassified),
        repetitions: updates.flatMap(({ repetitions }) => repetitions),
        steps: updates.flatMap(({ steps }) => steps),
      };
    },
    async summarize(source, options) {
      const diary = createDiary(activities, options, (source as SampleStream)?.timeZone);
      // Steps and wear need every sample, so no time may lie between windows.
      const window = { samples, stepSamples: Math.min(stepSamples, samples) };
      const stream = 'times' in source ? { ...source, chunks: [source] } : source;
      const gapless = { ...state, pipeline: { ...pipeline, window } };
      const updates = streamUpdates(gapless, predict, stream as SampleStream, {}, diary.add);
      while (!(await updates.next()).done);
      return diary.days();
    },
    live,
    stream: (stream, options) => streamUpdates(state, predict, stream, options),
    async prepare(names) {
      checkNames(names);
      const known = [...candidates, ...state.trained];
      await state.space?.prepare?.(names.filter((name) => !findKnown(known, name)));
    },
    withActivity(name, options = {}) {
      checkKnownOptions('withActivity', options, { description: true });
      const { description } = options;
      const candidate = description
        ? describedCandidate(state, name, description)
        : namedCandidate(state, name);
      return changed({ candidates: withCandidate(candidates, candidate) });
    },
    withActivities: (names) => changed({ candidates: namedCandidates(state, names) }),
    withExamples: (name, recordings, options) =>
      changed({ candidates: withShown(state, name, recordings, options) }),
    withIgnored: (recordings) => changed({ ignored: withIgnored(state, recordings) }),
    withoutActivity: (name) => changed({ candidates: withoutCandidate(candidates, name) }),
    withRefusal: (refusal) => changed({ refusal }),
    withStep(stepSeconds) {
      const window = pacedWindow({ samples, stepSeconds }, rateHz);
      return changed({ pipeline: { ...pipeline, window } });
    },
    withWindow(seconds) {
      const { anyLength } = pipeline.features;
      if (!anyLength) {
        const problem = `This recognizer's features hold for windows of ${samples / rateHz} s only.`;
        throw new HarError('unsupported', `${problem} Train it again for another length.`);
      }
      checkRange(`A window's seconds`, seconds, ...anyLength);
      return changed({ pipeline: { ...pipeline, window: pacedWindow({ seconds }, rateHz) } });
    },
    withUpright(upright) {
      if (pipeline.upright === undefined) {
        throw new HarError('unsupported', 'This recognizer was trained without an upright.', {
          option: 'upright',
          advice: 'Leave out the upright option; it is for the pretrained recognizers.',
        });
      }
      checkUpright(upright, pipeline.features);
      return changed({ pipeline: { ...pipeline, upright } });
    },
    adaptTo: (recordings) => changed({ model: adapted(state, recordings) }),
    advise: (names = activities) => advise(state, names),
    meaningOf: (name) => findKnown(candidates, name)?.meaning,
    save: () => saveRecognizer(state),
  });
}

/** Refuses a {@link Refusal} that is neither a boolean nor a finite number. */
export function checkRefusal(refusal: Refusal): void {
  if (typeof refusal === 'boolean' || Number.isFinite(refusal)) return;
  throw new HarError('input', `refusal must be true, false or a number, but is ${refusal}.`);
}

function adapted(
  state: RecognizerState,
  recordings: Recording | readonly Recording[],
): RecognizerState['model'] {
  const { model, pipeline } = state;
  if (!model.adapt) {
    throw new HarError(
      'unsupported',
      `The model ${model.kind} cannot adapt to a wearer. The default projection can.`,
    );
  }
  checkRange('The number of activities to adapt', state.candidates.length, 1);
  return model.adapt(unlabelledFeatures(pipeline, recordings), asTrained(state));
}
