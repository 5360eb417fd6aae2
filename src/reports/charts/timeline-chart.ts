import { checkKnownOptions } from '../../base/checks.js';
import { HarError } from '../../base/error.js';
import { selectChannels } from '../../signal/channels.js';
import { checkRecording } from '../../signal/create-recording.js';
import type { Recording } from '../../signal/recording.js';
import {
  drawHorizontal,
  drawVertical,
  extentOf,
  linearAxis,
  padded,
  timeAxis,
  type Axis,
} from '../drawing/axes.js';
import { checkDrawable, frame, legend, MARGIN, TOP, type ChartOptions } from '../drawing/frame.js';
import { element, type Content } from '../drawing/markup.js';
import { INK, MUTED, RULE, seriesColor, WASH } from '../drawing/palette.js';
import { signalPath } from '../drawing/signal-path.js';
import { label, labelsWidth, NO_LABEL, text } from '../drawing/text.js';

const PLOT_WIDTH = 760;
const SIGNAL_HEIGHT = 170;
const LANE = 22;
const OPACITY_STEPS = 4;
const LANE_COLOR = '#1b3f73';

/** A span of time with what was done in it: a segment, a prediction or a labelled stretch. */
export interface TimelineSpan {
  /** Seconds, on the recording's clock. */
  start: number;
  /** Seconds. */
  end: number;
  /** The activity; `null` when none fits. */
  label: string | null;
}

/** Options of {@link timelineChart}. */
export interface TimelineChartOptions extends ChartOptions {
  /** The channels to draw, on one scale. Default: up to three that have the first one's unit. */
  channels?: readonly string[];
}

/**
 * A recording's signal above one lane per activity, as SVG. Its size does not grow with the
 * recording: a day takes about as many bytes as a minute.
 *
 * @example
 * const svg = timelineChart(recording, recognizer.timeline(recording).segments);
 */
export function timelineChart(
  recording: Recording,
  spans: readonly TimelineSpan[],
  options: TimelineChartOptions = {},
): string {
  checkKnownOptions('timelineChart', options, { title: true, channels: true });
  const { title = 'Timeline', channels: wanted } = options;
  checkRecording(recording);
  if (!Array.isArray(spans)) {
    throw new HarError('input', "Expected a list of spans to draw, such as a timeline's segments.");
  }
  checkDrawable('samples', recording.times.length);
  const alike = recording.channels.filter(({ unit }) => unit === recording.channels[0].unit);
  const names = wanted ?? alike.slice(0, 3).map(({ name }) => name);
  const { times, values, channels } = selectChannels(recording, names);
  const lanes = lanesOf(spans);
  const left = Math.round(
    MARGIN + Math.max(56, labelsWidth([...lanes.keys()].map((name) => name ?? NO_LABEL)) + 8),
  );
  const width = left + PLOT_WIDTH + 76 + MARGIN;
  const { key, bottom: top } = legend(names, TOP, width);
  const x = timeAxis(extentOf(times), left, left + PLOT_WIDTH);
  const units = [...new Set(channels.flatMap(({ unit }) => unit ?? []))].join(', ');
  const y = linearAxis(padded(extentOf(values), 0.04), top + SIGNAL_HEIGHT, top, units, 40);
  const bottom = y.from + 16 + lanes.size * LANE;
  const curves = names.map((_, offset) =>
    element('path', {
      d: signalPath({ times, values, offset, stride: names.length }, x, y),
      stroke: seriesColor(offset),
    }),
  );
  return frame(
    {
      title,
      caption: 'The signal, and below it when each activity was done and for how long',
      width,
      height: bottom + 36 + MARGIN,
    },
    key,
    drawHorizontal(x, top, bottom),
    drawVertical(y, x.from, x.to),
    element(
      'g',
      {
        fill: 'none',
        'stroke-linejoin': 'round',
        'stroke-linecap': 'round',
        'stroke-opacity': 0.8,
      },
      curves,
    ),
    [...lanes].map(([name, own], index) =>
      drawLane(name, own, x, y.from + 12 + (index + 0.5) * LANE),
    ),
  );
}

/** Each activity's spans in time order, with those that overlap joined. */
function lanesOf(spans: readonly TimelineSpan[]): Map<string | null, TimelineSpan[]> {
  const lanes = new Map<string | null, TimelineSpan[]>();
  for (const { start, end, label } of [...spans].sort((a, b) => a.start - b.start)) {
    const lane = lanes.get(label) ?? [];
    const last = lane.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else lane.push({ start, end, label });
    lanes.set(label, lane);
  }
  return lanes;
}

/** A column of pixels is as dark as the activity's share of its time. */
function drawLane(
  name: string | null,
  spans: readonly TimelineSpan[],
  x: Axis,
  y: number,
): Content {
  const cover = new Float64Array(PLOT_WIDTH + 1);
  for (const { start, end } of spans) {
    const [from, to] = [
      Math.max(x.at(start) - x.from, 0),
      Math.min(x.at(end) - x.from, PLOT_WIDTH),
    ];
    for (let column = Math.floor(from); column < to; column++) {
      cover[column] += Math.min(to, column + 1) - Math.max(from, column);
    }
  }
  const levels = cover.map((share) =>
    Math.min(OPACITY_STEPS, Math.ceil(share * OPACITY_STEPS - 1e-6)),
  );
  const paths: string[] = Array(OPACITY_STEPS + 1).fill('');
  for (let from = 0, to = 1; to <= PLOT_WIDTH; to++) {
    if (levels[to] === levels[from]) continue;
    paths[levels[from]] += `M${x.from + from} ${y}h${to - from}`;
    from = to;
  }
  const seconds = spans.reduce((sum, { start, end }) => sum + end - start, 0);
  const thick = { 'stroke-width': LANE - 6 };
  return [
    element('path', { d: `M${x.from} ${y}H${x.to}`, stroke: WASH, ...thick }),
    element(
      'g',
      { stroke: name === null ? RULE : LANE_COLOR, ...thick },
      paths.map(
        (d, level) =>
          level > 0 && d && element('path', { d, opacity: String(level / OPACITY_STEPS) }),
      ),
    ),
    label(x.from - 8, y, name ?? NO_LABEL, {
      'text-anchor': 'end',
      fill: name === null ? MUTED : INK,
    }),
    text(x.to + 8, y, formatDuration(seconds), { fill: MUTED }),
  ];
}

function formatDuration(seconds: number): string {
  const [whole, minutes] = [Math.round(seconds), Math.round(seconds / 60)];
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
