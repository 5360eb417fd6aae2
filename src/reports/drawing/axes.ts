import { ticks as roundValues } from 'd3-array';
import type { Extent } from '../../numeric/vectors.js';
import { element, line, type Markup } from './markup.js';
import { GRID, MUTED, RULE } from './palette.js';
import { labelsWidth, text } from './text.js';

/** Maps values to pixels. */
export interface Axis {
  at(value: number): number;
  /** The pixels of the lowest and the highest value. */
  from: number;
  to: number;
  ticks: { pixel: number; name: string }[];
  title: string;
}

const SECONDS = { seconds: 1, name: 'seconds' };
const TIME_UNITS = [
  { seconds: 86400, name: 'days' },
  { seconds: 3600, name: 'hours' },
  { seconds: 60, name: 'minutes' },
];

/** An axis with ticks at round values, some `spacing` pixels apart. */
export function linearAxis(
  extent: Extent,
  from: number,
  to: number,
  title: string,
  spacing: number,
): Axis {
  const slack = extent[0] < extent[1] ? 0 : Math.abs(extent[0]) / 10 || 1;
  const [low, high] = [extent[0] - slack, extent[1] + slack];
  const at = (value: number): number => from + ((value - low) / (high - low)) * (to - from);
  const values = roundValues(low, high, Math.abs(to - from) / spacing);
  const ticks = values.map((value) => ({ pixel: at(value), name: String(value) }));
  return { at, from, to, ticks, title };
}

/** An axis for a curve that is `height` pixels tall, with a little room above and below it. */
export function valueAxis([low, high]: Extent, top: number, height: number, title: string): Axis {
  const room = (high - low) * 0.04;
  return linearAxis([low - room, high + room], top + height, top, title, 40);
}

/** An axis of times in seconds, labelled with the time since its start in a unit that suits it. */
export function timeAxis([start, end]: Extent, from: number, to: number): Axis {
  const { seconds, name } = TIME_UNITS.find((unit) => end - start >= 3 * unit.seconds) ?? SECONDS;
  const axis = linearAxis([0, (end - start) / seconds], from, to, `${name} from the start`, 70);
  return { ...axis, at: (time) => axis.at((time - start) / seconds) };
}

/** Grid lines from `top` down to `bottom`, then the ticks and the title in the next 40 pixels. */
export function drawHorizontal(axis: Axis, top: number, bottom: number): Markup {
  const { from, to, ticks, title } = axis;
  return element(
    'g',
    { fill: MUTED, 'text-anchor': 'middle' },
    ticks.map(({ pixel, name }) => [
      line(pixel, top, pixel, bottom, { stroke: GRID }),
      text(pixel, bottom + 13, name),
    ]),
    line(from, bottom, to, bottom, { stroke: RULE }),
    text((from + to) / 2, bottom + 32, title),
  );
}

/** Grid lines from `left` to `right`, with the ticks and the title before them. */
export function drawVertical(axis: Axis, left: number, right: number): Markup {
  const { from, to, ticks, title } = axis;
  return element(
    'g',
    { fill: MUTED, 'text-anchor': 'end' },
    ticks.map(({ pixel, name }) => [
      line(left, pixel, right, pixel, { stroke: GRID }),
      text(left - 7, pixel, name),
    ]),
    uprightTitle(left - roomOf(axis), (from + to) / 2, title),
  );
}

/** The pixels from a vertical axis to its title. */
export function roomOf({ ticks }: Axis): number {
  return Math.ceil(20 + labelsWidth(ticks.map(({ name }) => name)));
}

export function uprightTitle(x: number, y: number, title: string): Markup {
  const transform = `translate(${Math.round(x)} ${Math.round(y)}) rotate(-90)`;
  return text(0, 0, title, { transform, fill: MUTED, 'text-anchor': 'middle' });
}
