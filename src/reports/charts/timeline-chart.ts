import { HarError } from '../../base/error.js';
import { selectChannels } from '../../signal/channels.js';
import { checkRecording } from '../../signal/create-recording.js';
import type { Recording } from '../../signal/recording.js';
import { extentOf } from '../../numeric/vectors.js';
import {
  drawHorizontal,
  drawVertical,
  valueAxis,
  roomOf,
  timeAxis,
  type Axis,
} from '../drawing/axes.js';
import { checkDrawable, openChart, legend, MARGIN, type ChartOptions } from '../drawing/frame.js';
import { element, type Content } from '../drawing/markup.js';
import { DEEP, INK, MUTED, RULE, seriesColor, WASH } from '../drawing/palette.js';
import { CURVE, signalPath } from '../drawing/signal-path.js';
import { HALO, label, labelsWidth, NO_LABEL, text } from '../drawing/text.js';

const SIGNAL_HEIGHT = 170;
const LANE = 22;
const OPACITY_STEPS = 4;
const END = { 'text-anchor': 'end' };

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
  const { width, isPhone, finish } = openChart('timelineChart', options, 'Timeline', ['channels']);
  checkRecording(recording);
  if (!Array.isArray(spans)) {
    throw new HarError('input', "Expected a list of spans to draw, such as a timeline's segments.");
  }
  checkDrawable('samples', recording.times.length);
  const alike = recording.channels.filter(({ unit }) => unit === recording.channels[0].unit);
  const names = options.channels ?? alike.slice(0, 3).map(({ name }) => name);
  const { times, values, channels } = selectChannels(recording, names);
  const lanes = lanesOf(spans);
  const { key, bottom: top } = legend(names, width);
  const units = [...new Set(channels.flatMap(({ unit }) => unit ?? []))].join(', ');
  const y = valueAxis(extentOf(values), top, SIGNAL_HEIGHT, units);
  // On a phone a lane's name and time stand above it, not beside it.
  const laneNames = [...lanes.keys()].map((it) => it ?? NO_LABEL);
  const nameWidth = isPhone ? 0 : labelsWidth(laneNames, width / 3);
  const left = MARGIN + Math.ceil(Math.max(roomOf(y), nameWidth + 8));
  const x = timeAxis(extentOf(times), left, width - MARGIN - (isPhone ? 0 : 76));
  const pitch = isPhone ? LANE + 18 : LANE;
  const bottom = y.from + 16 + lanes.size * pitch;
  const curves = names.map((_, offset) =>
    element('path', {
      d: signalPath({ times, values, offset, stride: names.length }, x, y),
      stroke: seriesColor(offset),
    }),
  );
  return finish(
    'The signal, and below it when each activity was done and for how long',
    { width, height: bottom + 36 + MARGIN },
    key,
    drawHorizontal(x, top, bottom),
    drawVertical(y, x.from, x.to),
    element('g', { ...CURVE, 'stroke-opacity': 0.8 }, curves),
    [...lanes].map(([name, own], index) => {
      const middle = y.from + 12 + (index + 1) * pitch - LANE / 2;
      const time = formatDuration(own.reduce((sum, { start, end }) => sum + end - start, 0));
      const style = { ...HALO, fill: name === null ? MUTED : INK };
      return [
        drawLane(own, name === null ? RULE : DEEP, x, middle),
        isPhone
          ? label(left, middle - 17, name ?? NO_LABEL, style, x.to - left - 76)
          : label(left - 8, middle, name ?? NO_LABEL, { ...style, ...END }, nameWidth),
        text(width - MARGIN, middle - (isPhone ? 17 : 0), time, { ...HALO, ...END, fill: MUTED }),
      ];
    }),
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

/** A column of pixels is as strong as the activity's share of its time. */
function drawLane(spans: readonly TimelineSpan[], stroke: string, x: Axis, y: number): Content {
  const width = x.to - x.from;
  const cover = new Float64Array(width + 1);
  for (const { start, end } of spans) {
    const [from, to] = [Math.max(x.at(start) - x.from, 0), Math.min(x.at(end) - x.from, width)];
    for (let column = Math.floor(from); column < to; column++) {
      cover[column] += Math.min(to, column + 1) - Math.max(from, column);
    }
  }
  const levels = cover.map((share) =>
    Math.min(OPACITY_STEPS, Math.ceil(share * OPACITY_STEPS - 1e-6)),
  );
  const paths: string[] = Array(OPACITY_STEPS + 1).fill('');
  for (let from = 0, to = 1; to <= width; to++) {
    if (levels[to] === levels[from]) continue;
    paths[levels[from]] += `M${x.from + from} ${y}h${to - from}`;
    from = to;
  }
  const thick = { 'stroke-width': LANE - 6 };
  return [
    element('path', { d: `M${x.from} ${y}H${x.to}`, stroke: WASH, ...thick }),
    paths.map((d, level) => {
      const opacity = String(level / OPACITY_STEPS);
      return level > 0 && d && element('path', { d, stroke, opacity, ...thick });
    }),
  ];
}

function formatDuration(seconds: number): string {
  const [whole, minutes] = [Math.round(seconds), Math.round(seconds / 60)];
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
