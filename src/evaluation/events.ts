import { checkKnownOptions } from '../base/checks.js';
import { mapInTurn } from '../base/context.js';
import { HarError } from '../base/error.js';
import { average } from '../metrics/average.js';
import { scoreCounts } from '../metrics/classification.js';
import { rocCurve, type RocCurve } from '../metrics/roc.js';
import type { Detection, Detector, EventKind, Trace } from '../events/detector.js';
import { distanceToNearest, matchDetections } from '../events/matching.js';
import { DETECTOR_OPTIONS, type DetectorOptions } from '../events/options.js';
import { trainDetector, type SearchSurface } from '../events/train-detector.js';
import { labelsOf } from '../signal/labels.js';
import type { Recording } from '../signal/recording.js';
import { holdOutPeople, subjectOf } from './leakage.js';
import { applyNames, protocolNames, openExperiment, type EventsProtocol } from './protocol.js';

/** A trace is cut to this many frames, ten minutes at 5 Hz, so that a result stays small. */
const TRACE_FRAMES = 3000;

/** How well events were found. */
export interface EventFigures {
  /** 1 - EER, of windows centered on events against windows far from any of their kind. */
  accuracyAtEer: number;
  /** The F1 of the detections, at thresholds from the training people. */
  eventF1: number;
  /** The share of detections that are right. */
  precision: number;
  /** The share of events that are found. */
  recall: number;
  /** The area under the ROC of those windows. */
  auc: number;
  /** Detections that are not right, per hour of test recordings. */
  falseAlarmsPerHour: number;
}

/** A stretch of one kind's trace around a test event, to be drawn. */
export interface TraceExcerpt extends Pick<Trace, 'label' | 'threshold'> {
  /** The middle of each window, in seconds. */
  times: number[];
  /** The score of each window. */
  scores: number[];
  /** The times of the true events. */
  events: number[];
  /** The times of the detections. */
  detections: number[];
}

/** The figures of one kind of event, with the settings chosen for it. */
export interface EventKindResult extends EventKind, EventFigures {
  /** How many of them the test people have. */
  events: number;
  /** The corners of its ROC. */
  roc: Pick<RocCurve, 'falsePositiveRates' | 'truePositiveRates' | 'auc' | 'equalErrorRate'>;
  /** Its search on the training people, if there was one. */
  surface?: SearchSurface;
  /** Its scores in a test recording. */
  trace: TraceExcerpt;
}

/** Figures are averaged over the kinds of event, except that false alarms are summed. */
export interface EventsResult extends EventFigures {
  /** The kind of protocol. */
  task: 'events';
  /** The people who were held out. */
  testSubjects: string[];
  /** The length of the test recordings, without their gaps. */
  hours: number;
  /** Each kind, in the protocol's order. */
  kinds: EventKindResult[];
}

/** What one test recording gave for one kind. */
interface Outcome {
  trace: Trace;
  events: number[];
  detections: Detection[];
}

/**
 * Trains a detector without the protocol's test people, then scores it on them. Events that the
 * protocol does not name count as no event.
 *
 * @example
 * const { eventF1, falseAlarmsPerHour } = await evaluateEvents(recordings, protocol);
 */
export async function evaluateEvents(
  recordings: readonly Recording[],
  protocol: EventsProtocol,
  options: DetectorOptions = {},
): Promise<EventsResult> {
  checkKnownOptions('An evaluation of events', options, DETECTOR_OPTIONS);
  const { protocol: checked, context } = openExperiment(recordings, protocol, options, 'events');
  const { frameRateHz, toleranceSeconds, exclusionSeconds } = checked;
  const names = protocolNames(checked);
  const named = applyNames(recordings, checked);
  const [testSubjects] = holdOutPeople(named, checked);
  const [training, tested] = ['training', 'test'].map((people) => {
    const side = named.filter((it) => testSubjects.includes(subjectOf(it)) === (people === 'test'));
    const found = labelsOf(side, 'events');
    const absent = names.find((name) => !found.includes(name));
    if (absent === undefined) return side;
    throw new HarError('input', `The ${people} people have no ${JSON.stringify(absent)} event.`);
  });
  const settings = { ...options, frameRateHz, toleranceSeconds, exclusionSeconds };
  const detector = await trainDetector(training, settings);
  const runs = await mapInTurn(context, 'test', tested, (it) => runDetector(detector, it));
  const frames = runs.reduce((sum, [{ trace }]) => sum + trace.times.length, 0);
  const hours = frames / detector.frameRateHz / 3600;

  const kinds = names.map((label): EventKindResult => {
    const kind = detector.labels.indexOf(label);
    const surface = detector.surfaces[kind];
    const outcomes = runs.map((run) => run[kind]);
    return {
      ...detector.kinds[kind],
      ...scoreDetections(outcomes, toleranceSeconds, hours),
      ...scoreWindows(outcomes, checked),
      ...(surface && { surface }),
      trace: excerpt(outcomes),
    };
  });
  const mean = (figure: keyof EventFigures): number => average(kinds.map((kind) => kind[figure]));
  return {
    task: 'events',
    accuracyAtEer: mean('accuracyAtEer'),
    eventF1: mean('eventF1'),
    precision: mean('precision'),
    recall: mean('recall'),
    auc: mean('auc'),
    falseAlarmsPerHour: mean('falseAlarmsPerHour') * kinds.length,
    testSubjects,
    hours,
    kinds,
  };
}

/** The outcome of each kind. */
function runDetector(detector: Detector, recording: Recording): Outcome[] {
  const detections = detector.detect(recording);
  return detector.traces(recording).map((trace) => {
    const isOwn = ({ label }: { label: string }): boolean => label === trace.label;
    const events = recording.events.filter(isOwn).map(({ time }) => time);
    return { trace, events: events.sort((a, b) => a - b), detections: detections.filter(isOwn) };
  });
}

function scoreDetections(
  outcomes: readonly Outcome[],
  toleranceSeconds: number,
  hours: number,
): Pick<EventKindResult, 'events' | 'eventF1' | 'precision' | 'recall' | 'falseAlarmsPerHour'> {
  const verdicts = outcomes.flatMap((each) =>
    matchDetections(each.detections, each.events, toleranceSeconds),
  );
  const right = verdicts.filter(Boolean).length;
  const events = outcomes.reduce((sum, each) => sum + each.events.length, 0);
  const { f1, precision, recall } = scoreCounts(right, verdicts.length, events);
  const falseAlarmsPerHour = (verdicts.length - right) / hours;
  return { events, eventF1: f1, precision, recall, falseAlarmsPerHour };
}

function scoreWindows(
  outcomes: readonly Outcome[],
  { toleranceSeconds, exclusionSeconds }: EventsProtocol,
): Pick<EventKindResult, 'accuracyAtEer' | 'auc' | 'roc'> {
  const positives = outcomes.flatMap(({ trace: { times, scores }, events }) =>
    events.map((time) => {
      const frame = nearestFrame(times, time);
      // An event in a gap has no window, and counts as missed at any threshold.
      return Math.abs(times[frame] - time) <= toleranceSeconds ? scores[frame] : -Infinity;
    }),
  );
  const negatives = outcomes.flatMap(({ trace: { times, scores }, events }) =>
    [...scores].filter((_, frame) => distanceToNearest(events, times[frame]) > exclusionSeconds),
  );
  const scores = positives.concat(negatives);
  const isPositive = new Uint8Array(scores.length).fill(1, 0, positives.length);
  const curve = rocCurve(isPositive, scores);
  const { falsePositiveRates: xs, truePositiveRates: ys, auc, equalErrorRate } = curve;
  const isCorner = (_: number, i: number): boolean =>
    xs[i - 1] !== xs[i + 1] && ys[i - 1] !== ys[i + 1];
  const [falsePositiveRates, truePositiveRates] = [xs.filter(isCorner), ys.filter(isCorner)];
  const roc = { falsePositiveRates, truePositiveRates, auc, equalErrorRate };
  return { accuracyAtEer: 1 - equalErrorRate, auc, roc };
}

/** A recording's clock may jump back, so its frames cannot be searched as if in order. */
function nearestFrame(times: Float64Array, time: number): number {
  let best = 0;
  for (let i = 1; i < times.length; i++) {
    if (Math.abs(times[i] - time) < Math.abs(times[best] - time)) best = i;
  }
  return best;
}

function excerpt(outcomes: readonly Outcome[]): TraceExcerpt {
  const { trace, events, detections } = outcomes.reduce((a, b) =>
    b.events.length > a.events.length ? b : a,
  );
  const around = nearestFrame(trace.times, events[0]) - TRACE_FRAMES / 10;
  const first = Math.max(0, Math.min(around, trace.times.length - TRACE_FRAMES));
  const times = [...trace.times.subarray(first, first + TRACE_FRAMES)];
  const isShown = (time: number): boolean => time >= times[0] && time <= times[times.length - 1];
  return {
    ...trace,
    times,
    scores: [...trace.scores.subarray(first, first + TRACE_FRAMES)],
    events: events.filter(isShown),
    detections: detections.map(({ time }) => time).filter(isShown),
  };
}
