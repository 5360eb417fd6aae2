import { HarError } from '../../base/error.js';
import { checkPaired } from '../../base/checks.js';
import type { LabelledEvent } from '../../signal/recording.js';
import { extentOf } from '../../numeric/vectors.js';
import {
  drawHorizontal,
  drawVertical,
  valueAxis,
  roomOf,
  timeAxis,
  type Axis,
} from '../drawing/axes.js';
import { checkDrawable, openChart, MARGIN, TOP, type ChartOptions } from '../drawing/frame.js';
import { element, line } from '../drawing/markup.js';
import { DASHED, seriesColor } from '../drawing/palette.js';
import { CURVE, signalPath } from '../drawing/signal-path.js';

const HEIGHT = 190;

/** A detector's score for one kind of event over time, as `Detector.traces` gives it. */
export interface ScoreTrace {
  /** The kind of event. */
  label: string;
  /** Seconds, on the recording's clock. */
  times: ArrayLike<number>;
  /** The score at each time. */
  scores: ArrayLike<number>;
  /** The score above which a peak is a detection. */
  threshold?: number;
}

/** Options of {@link traceChart}. Events and detections of other kinds are left out. */
export interface TraceChartOptions extends ChartOptions {
  /** What really happened, such as `recording.events`. */
  events?: readonly LabelledEvent[];
  /** What was detected. */
  detections?: readonly LabelledEvent[];
  /** Zooms in from this time, in seconds on the recording's clock. */
  start?: number;
  /** Zooms in up to this time. */
  end?: number;
}

/**
 * A likelihood trace over the true events, as SVG (Clarkson et al., Figures 5 to 8). Dips far below
 * the rest are cut off, so that the peaks stay readable.
 *
 * @example
 * const svg = traceChart(detector.traces(recording)[0], { events: recording.events });
 */
export function traceChart(trace: ScoreTrace, options: TraceChartOptions = {}): string {
  const { width, finish } = openChart('traceChart', options, trace.label, [
    'events',
    'detections',
    'start',
    'end',
  ]);
  const { label, threshold = NaN } = trace;
  checkDrawable('scores', trace.scores.length);
  checkPaired('times', trace.times, 'scores', trace.scores);
  const times = Float64Array.from(trace.times);
  const [first, last] = extentOf(times);
  const { events = [], detections = [], start = first, end = last } = options;
  if (!(start <= end && Number.isFinite(end - start))) {
    const problem = `The chart's start (${start}) must be a time before its end (${end}).`;
    throw new HarError('input', problem);
  }
  const isShown = (time: number): boolean => time >= start && time <= end;
  const y = scoreAxis(
    Float64Array.from(trace.scores).filter(
      (score, i) => isShown(times[i]) && Number.isFinite(score),
    ),
    threshold,
  );
  const x = timeAxis([start, end], MARGIN + roomOf(y), width - MARGIN);
  const marks = (all: readonly LabelledEvent[], shape: string): string => {
    const own = all.filter((event) => event.label === label && isShown(event.time));
    const pixels = new Set(own.map(({ time }) => Math.round(x.at(time))));
    return [...pixels].map((pixel) => `M${pixel} ${y.to}${shape}`).join('');
  };
  const [truth, found] = [marks(events, `v${HEIGHT}`), marks(detections, 'l-5-9h10z')];
  const hasThreshold = Number.isFinite(threshold);
  const keys = [
    truth && 'orange bands are true events',
    found && 'triangles are detections',
    hasThreshold && 'the dashed line is the threshold',
  ];
  const curve = signalPath({ times, values: trace.scores, offset: 0, stride: 1 }, x, y);
  return finish(
    ['The score over time', ...keys.filter(Boolean)].join('; '),
    { width, height: y.from + 36 + MARGIN },
    drawVertical(y, x.from, x.to),
    drawHorizontal(x, y.to, y.from),
    truth &&
      element('path', {
        d: truth,
        stroke: seriesColor(1),
        'stroke-width': width / 140,
        opacity: 0.5,
      }),
    element('path', { d: curve, stroke: seriesColor(0), 'stroke-width': 1.3, ...CURVE }),
    hasThreshold && line(x.from, y.at(threshold), x.to, y.at(threshold), DASHED),
    found && element('path', { d: found }),
  );
}

function scoreAxis(scores: Float64Array, threshold: number): Axis {
  const [least, most] = extentOf(scores, [threshold]);
  const [usual] = extentOf([scores.sort()[Math.floor(scores.length / 10)], threshold]);
  const floor = usual < most ? Math.max(least, usual - (most - usual)) : least;
  const axis = valueAxis([floor, most], TOP + 8, HEIGHT, 'score');
  return { ...axis, at: (score) => Math.min(axis.at(score), axis.from) };
}
