import { checkKnownOptions } from '../../base/checks.js';
import { HarError } from '../../base/error.js';
import { parseZone, zoneOffset } from '../../formats/table/time-zones.js';
import type { DaySummary } from '../../timeline/days.js';
import { checkDrawable, frame, MARGIN, TOP, type ChartOptions } from '../drawing/frame.js';
import { element, line, type Content } from '../drawing/markup.js';
import { INK, MUTED, RULE, seriesColor, WASH } from '../drawing/palette.js';
import { label, labelsWidth, text } from '../drawing/text.js';

/** A pixel stands for two minutes. */
const PLOT_WIDTH = 720;
const DAY = 86_400;
const ROW = 28;
const BAR = 22;
const LEFT = MARGIN + 76;
const WIDTH = LEFT + PLOT_WIDTH + 64 + MARGIN;

/**
 * One row for each day from midnight to midnight, colored by what was done, as SVG.
 *
 * @example
 * const svg = daysChart(await recognizer.summarize(recording, { timeZone: 'Europe/Berlin' }));
 */
export function daysChart(days: readonly DaySummary[], options: ChartOptions = {}): string {
  checkKnownOptions('daysChart', options, { title: true });
  if (!Array.isArray(days) || days.some((day) => !day?.spans)) {
    throw new HarError('input', "Expected a list of days, as a recognizer's summarize gives them.");
  }
  checkDrawable('days', days.length);
  const names = [
    ...new Set(days.flatMap((day: DaySummary) => day.activities.map((it) => it.label))),
  ];
  const colors = [...names.map((_, index) => seriesColor(index)), RULE, INK, WASH];
  let [x, y] = [MARGIN, TOP + 4];
  const key = [...names, 'none fits', 'not worn', 'no data'].map((name, index) => {
    const room = labelsWidth([name]) + 36;
    if (x + room > WIDTH) [x, y] = [MARGIN, y + 20];
    const height = index === names.length + 1 ? 2 : 12;
    x += room;
    return [
      element('rect', { x: x - room, y: y - height / 2, width: 12, height, fill: colors[index] }),
      label(x - room + 18, y, name),
    ];
  });
  const top = y + 40;
  const hours = Array.from({ length: 9 }, (_, i) =>
    text(LEFT + (i * PLOT_WIDTH) / 8, top - 12, `${3 * i}:00`, {
      'text-anchor': 'middle',
      fill: MUTED,
    }),
  );
  const { timeZone } = days[0];
  return frame(
    {
      title: options.title ?? 'Days',
      caption: `What was done when, ${timeZone ? `by the clock of ${timeZone}` : "in hours from the recording's start"}`,
      width: WIDTH,
      height: top + days.length * ROW + MARGIN,
    },
    key,
    hours,
    text(WIDTH - MARGIN, top - 12, 'steps', { 'text-anchor': 'end', fill: MUTED }),
    days.map((day, row) => drawDay(day, names, colors, top + (row + 0.5) * ROW)),
  );
}

/** Each column of pixels is shared among the activities by their time in it, so that none is lost. */
function drawDay(day: DaySummary, names: string[], colors: string[], y: number): Content {
  const zone = day.end - day.start !== DAY && day.timeZone ? parseZone(day.timeZone) : undefined;
  const shift = (time: number): number =>
    zone ? zoneOffset(zone, time) - zoneOffset(zone, day.start) : 0;
  const shares = Array.from({ length: PLOT_WIDTH }, () => new Float64Array(names.length + 2));
  for (const { start, end, label, worn } of day.spans) {
    const [from, to] = [start + shift(start), end + shift(end - 1)].map(
      (time) => ((time - day.start) * PLOT_WIDTH) / DAY,
    );
    const kind = label === null ? names.length + Number(!worn) : names.indexOf(label);
    for (let column = Math.floor(from); column < Math.min(to, PLOT_WIDTH); column++) {
      shares[column][kind] += Math.min(to, column + 1) - Math.max(from, column);
    }
  }
  const paths = new Array<string>(names.length + 2).fill('');
  const stacks = shares.map((share) => {
    const whole = Math.max(
      1,
      share.reduce((sum, it) => sum + it),
    );
    let below = 0;
    return Array.from(share, (it) => Math.round((BAR * (below += it)) / whole));
  });
  for (let from = 0, to = 1; from < PLOT_WIDTH; from = to++) {
    while (stacks[to]?.join() === stacks[from].join()) to++;
    stacks[from].forEach((height, kind, stack) => {
      const below = stack[kind - 1] ?? 0;
      const [base, tall] = kind > names.length ? [y + 1, 2] : [y + BAR / 2 - below, height - below];
      if (height > below) paths[kind] += `M${LEFT + from} ${base}v${-tall}h${to - from}v${tall}z`;
    });
  }
  return [
    line(LEFT, y, LEFT + PLOT_WIDTH, y, { stroke: WASH, 'stroke-width': BAR }),
    paths.map((d, kind) => d && element('path', { d, fill: colors[kind] })),
    text(MARGIN, y, day.date),
    text(WIDTH - MARGIN, y, day.steps?.toLocaleString('en-US') ?? '', { 'text-anchor': 'end' }),
  ];
}
