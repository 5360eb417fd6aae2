import { sum } from 'd3-array';
import { HarError } from '../../base/error.js';
import { parseZone, zoneOffset } from '../../formats/table/time-zones.js';
import type { DaySummary } from '../../timeline/days.js';
import { checkDrawable, legend, MARGIN, openChart, type ChartOptions } from '../drawing/frame.js';
import { element, line } from '../drawing/markup.js';
import { INK, MUTED, RULE, seriesColor, WASH } from '../drawing/palette.js';
import { text } from '../drawing/text.js';

const DAY = 86_400;
const BAR = 22;
const END = { 'text-anchor': 'end' };

/**
 * One row for each day from midnight to midnight, colored by what was done, as SVG.
 *
 * @example
 * const svg = daysChart(await recognizer.summarize(recording, { timeZone: 'Europe/Berlin' }));
 */
export function daysChart(days: readonly DaySummary[], options: ChartOptions = {}): string {
  const { width, isPhone, finish } = openChart('daysChart', options, 'Days');
  checkDays(days);
  const names = [...new Set(days.flatMap((day) => day.activities.map((it) => it.label)))];
  const colors = [...names.map((_, index) => seriesColor(index)), RULE, INK, WASH];
  const kinds = [...names, 'none fits', 'not worn', 'no data'];
  const { key, bottom } = legend(kinds, width, (index) => ({
    fill: colors[index],
    height: index === names.length + 1 ? 2 : 12,
  }));
  // On a phone a day's date and steps stand above its bar, not beside it.
  const [raised, left, right, parts] = isPhone
    ? [20, MARGIN, width - MARGIN, 4]
    : [0, MARGIN + 76, width - MARGIN - 124, 8];
  const [top, pitch] = [bottom + 20, BAR + 6 + raised];
  const hours = Array.from({ length: parts + 1 }, (_, i) =>
    text(left + (i * (right - left)) / parts, top - 12, `${(24 / parts) * i}:00`),
  );
  const rows = days.map((day, row) => {
    const y = top + (row + 1) * pitch - BAR / 2;
    const steps = day.steps === null ? '' : `${day.steps.toLocaleString('en-US')} steps`;
    return [
      line(left, y, right, y, { stroke: WASH, 'stroke-width': BAR }),
      dayPaths(day, names, [left, right - left], y).map(
        (d, kind) => d && element('path', { d, fill: colors[kind] }),
      ),
      text(MARGIN, y - raised, day.date),
      text(width - MARGIN, y - raised, steps, END),
    ];
  });
  const { timeZone } = days[0];
  const caption = `What was done when, ${timeZone ? `by the clock of ${timeZone}` : "in hours from the recording's start"}`;
  return finish(
    caption,
    { width, height: top + days.length * pitch + MARGIN },
    key,
    element('g', { 'text-anchor': 'middle', fill: MUTED }, hours),
    rows,
  );
}

export function checkDays(days: readonly DaySummary[]): void {
  if (!Array.isArray(days) || days.some((day) => !day?.spans)) {
    throw new HarError('input', "Expected a list of days, as a recognizer's summarize gives them.");
  }
  checkDrawable('days', days.length);
}

/** Each column of pixels is shared among the activities by their time in it, so that none is lost. */
function dayPaths(day: DaySummary, names: string[], [left, width]: number[], y: number): string[] {
  const zone = day.end - day.start !== DAY && day.timeZone ? parseZone(day.timeZone) : undefined;
  const shift = (time: number): number =>
    zone ? zoneOffset(zone, time) - zoneOffset(zone, day.start) : 0;
  const shares = Array.from({ length: width }, () => new Float64Array(names.length + 2));
  for (const { start, end, label, worn } of day.spans) {
    const [from, to] = [start + shift(start), end + shift(end - 1)].map(
      (time) => ((time - day.start) * width) / DAY,
    );
    const kind = label === null ? names.length + Number(!worn) : names.indexOf(label);
    for (let column = Math.floor(from); column < Math.min(to, width); column++) {
      shares[column][kind] += Math.min(to, column + 1) - Math.max(from, column);
    }
  }
  const paths = new Array<string>(names.length + 2).fill('');
  const stacks = shares.map((share) => {
    const whole = Math.max(1, sum(share));
    let below = 0;
    return Array.from(share, (it) => Math.round((BAR * (below += it)) / whole));
  });
  for (let from = 0, to = 1; from < width; from = to++) {
    while (stacks[to]?.join() === stacks[from].join()) to++;
    stacks[from].forEach((height, kind, stack) => {
      const below = stack[kind - 1] ?? 0;
      const [base, tall] = kind > names.length ? [y + 1, 2] : [y + BAR / 2 - below, height - below];
      if (height > below) paths[kind] += `M${left + from} ${base}v${-tall}h${to - from}v${tall}z`;
    });
  }
  return paths;
}
