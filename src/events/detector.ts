import { checkKnownOptions, checkRange, quoteAll } from '../base/checks.js';
import { HarError } from '../base/error.js';
import type { AnyExtractor } from '../features/extractor.js';
import { scaleRows, type Scaler } from '../features/scaling.js';
import { encodeModelFile } from '../model-file/container.js';
import { savePart } from '../model-file/parts.js';
import { rowAt, stackRows, transpose } from '../numeric/rows.js';
import type { Input } from '../pipeline/input.js';
import { openFeed, openIntake, type Feed, type SampleSource } from '../pipeline/intake.js';
import { checkRecording } from '../signal/create-recording.js';
import type { Samples, Channel, Recording } from '../signal/recording.js';
import type { Unclassified } from '../signal/unclassified.js';
import { createTracer, describeFrames, type Scored } from './frames.js';
import type { Expert } from './model.js';
import { createPeakPicker, type Peak, type Spacing } from './peaks.js';

/** One event that was found. */
export interface Detection {
  /** Seconds, on the recording's clock. */
  time: number;
  /** The kind of event. */
  label: string;
  /** The height of its peak. The default model gives a clear event about 1 and none about 0. */
  score: number;
}

/** How one kind of event is detected. */
export interface EventKind {
  /** Its name. */
  label: string;
  /** The length of the window that is scored. */
  windowSeconds: number;
  /** The states of its HMM, if it has one. */
  states?: number;
  /** The least score of a detection. */
  threshold: number;
}

/** One kind's score at every frame: for an HMM, the likelihood trace. */
export interface Trace {
  /** The kind of event. */
  label: string;
  /** The middle of each window, in seconds. */
  times: Float64Array;
  /** The score of each window. */
  scores: Float32Array;
  /** The least score of a detection. */
  threshold: number;
}

/** Options of a detector's `detect` and `live`. */
export interface DetectOptions {
  /** Told of each span in which no event could be found, such as a gap or a stuck sensor. */
  onUnclassified?: (span: Unclassified) => void;
}

/** Detects events in samples as they arrive, in constant memory. */
export interface LiveDetector {
  /** Takes one sample, with a value per channel, and returns the detections that are now certain. */
  push(time: number, values: ArrayLike<number | null>): Detection[];
  /** Takes many samples. How they are cut into chunks never changes a detection. */
  pushChunk(samples: Samples): Detection[];
  /** Returns the remaining detections. */
  end(): Detection[];
}

/** A trained event detector. It never changes. */
export interface Detector {
  /** The kinds of event that it finds. */
  readonly labels: readonly string[];
  /** The settings of each kind. */
  readonly kinds: readonly EventKind[];
  /** The channels that a recording must have. */
  readonly channels: readonly Channel[];
  /** Frames per second. */
  readonly frameRateHz: number;
  /** About how long after an event a live detector reports it. */
  readonly delaySeconds: number;
  /** The events in a recording, in order. */
  detect(recording: Recording, options?: DetectOptions): Detection[];
  /** Each kind's score at every frame of a recording. */
  traces(recording: Recording): Trace[];
  /** Starts on a live source. It finds exactly what `detect` finds in the same samples. */
  live(source: SampleSource, options?: DetectOptions): LiveDetector;
  /** A detector with another threshold for one kind: higher gives fewer false alarms. */
  withThreshold(label: string, threshold: number): Detector;
  /** The model file, which {@link loadDetector} reads. */
  save(): Uint8Array<ArrayBuffer>;
}

/** Everything that a detector is made of. */
export interface DetectorState {
  input: Input;
  frameSamples: number;
  features: AnyExtractor;
  scaler: Scaler;
  experts: Expert[];
  /** Spacings are in frames. */
  kinds: { label: string; threshold: number; spacing: Spacing }[];
}

/** Makes a detector from state that is known to be sound. */
export function createDetector(state: DetectorState): Detector {
  const { input, frameSamples, experts, kinds } = state;
  const frameRateHz = input.rateHz / frameSamples;
  const longest = Math.max(...experts.map(({ model }) => model.length));
  const widest = Math.max(...kinds.flatMap(({ spacing }) => [spacing.sameKind, spacing.otherKind]));
  const labels = kinds.map(({ label }) => label);
  return {
    labels,
    kinds: kinds.map(({ label, threshold }, kind) => {
      const [{ model }] = experts.filter((expert) => expert.kinds.includes(kind));
      const states = model.states ? { states: model.states } : {};
      return { label, windowSeconds: model.length / frameRateHz, ...states, threshold };
    }),
    channels: input.channels,
    frameRateHz,
    delaySeconds: (longest + Math.ceil(widest) + 1) / frameRateHz,
    detect(recording, options) {
      checkRecording(recording);
      const live = openLive(state, recording, options);
      return [...live.pushChunk(recording), ...live.end()];
    },
    traces: (recording) => traceRecording(state, recording),
    live: (source, options) => openLive(state, source, options),
    withThreshold(label, threshold) {
      checkRange('threshold', threshold, -Infinity);
      if (!labels.includes(label)) {
        const problem = `The detector has no event ${JSON.stringify(label)}; it has ${quoteAll(labels)}.`;
        throw new HarError('unknown-name', problem);
      }
      const changed = kinds.map((kind) => (kind.label === label ? { ...kind, threshold } : kind));
      return createDetector({ ...state, kinds: changed });
    },
    save: () =>
      encodeModelFile('detector', {
        ...state,
        features: savePart(state.features),
        experts: experts.map((expert) => ({ ...expert, model: savePart(expert.model) })),
      }),
  };
}

/** Feeds a source's samples to the experts, and hands `take` their scores as they come. */
function openScoring(
  { input, frameSamples, features, scaler, experts, kinds }: DetectorState,
  source: SampleSource,
  { onUnclassified }: DetectOptions,
  take: (scored: Scored) => void,
): Feed {
  const tracer = createTracer(experts, kinds.length, take);
  // Nearly every recording ends within a frame, which hides no event.
  const report = (span: Unclassified): void => {
    if (span.end - span.start >= frameSamples / input.rateHz) onUnclassified?.(span);
  };
  const intake = openIntake(input, source, { samples: frameSamples, onUnclassified: report });
  const feed = openFeed(intake, source, (windows) => {
    for (const timed of describeFrames(features, windows)) {
      tracer.push({ ...timed, frames: scaleRows(timed.frames, scaler) });
    }
  });
  return { ...feed, end: () => [feed, tracer].forEach((stage) => stage.end()) };
}

function openLive(
  state: DetectorState,
  source: SampleSource,
  options: DetectOptions = {},
): LiveDetector {
  checkKnownOptions('A detector', options, { onUnclassified: true });
  const frameSeconds = state.frameSamples / state.input.rateHz;
  const picker = createPeakPicker(
    state.kinds.map(({ spacing }) => ({
      sameKind: spacing.sameKind * frameSeconds,
      otherKind: spacing.otherKind * frameSeconds,
    })),
  );
  const found: Detection[] = [];
  function keep({ time, kind, score }: Peak): void {
    const { label, threshold } = state.kinds[kind];
    if (score >= threshold) found.push({ time, label, score });
  }
  const feed = openScoring(state, source, options, ({ times, scores }) =>
    picker.push(times, scores).forEach(keep),
  );
  return {
    push(time, values) {
      feed.push(time, values);
      return found.splice(0);
    },
    pushChunk(samples) {
      feed.pushChunk(samples);
      return found.splice(0);
    },
    end() {
      feed.end();
      picker.end().forEach(keep);
      return found.splice(0);
    },
  };
}

function traceRecording(state: DetectorState, recording: Recording): Trace[] {
  checkRecording(recording);
  const pieces: Scored[] = [];
  const feed = openScoring(state, recording, {}, (scored) => pieces.push(scored));
  feed.pushChunk(recording);
  feed.end();
  const times = Float64Array.from(pieces.flatMap((piece) => piece.times));
  const byKind = transpose(stackRows(pieces.map(({ scores }) => scores)));
  return state.kinds.map(({ label, threshold }, kind) => {
    return { label, times, scores: rowAt(byKind, kind), threshold };
  });
}
