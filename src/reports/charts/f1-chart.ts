import type { ClassScore } from '../../metrics/classification.js';
import { drawHorizontal, linearAxis } from '../drawing/axes.js';
import { checkDrawable, openChart, legend, MARGIN, type ChartOptions } from '../drawing/frame.js';
import { element, line } from '../drawing/markup.js';
import { DASHED, MUTED, seriesColor } from '../drawing/palette.js';
import { formatScore, HALO, label, labelsWidth, text } from '../drawing/text.js';

const PLOT_WIDTH = 440;
const GROUP_GAP = 10;
const VALUE_STYLE = { fill: MUTED, 'font-size': 10.5, ...HALO };

/** One method's F1 for each class. */
export interface F1Series {
  /** The method or space, for the legend. */
  name: string;
  /** Its classes, as an evaluation gives them. */
  classes: readonly Pick<ClassScore, 'label' | 'f1'>[];
}

/** Options of {@link f1Chart}. */
export interface F1ChartOptions extends ChartOptions {
  /** What guessing scores, drawn as a dashed line. */
  guessing?: number;
}

/**
 * F1 per class as SVG, with one bar for each method or space (Matsuki et al., Figure 3).
 *
 * @example
 * const svg = f1Chart([{ name: 'attributes', classes: a.classes }, { name: 'words', classes: b.classes }]);
 */
export function f1Chart(series: readonly F1Series[], options: F1ChartOptions = {}): string {
  const {
    width: most,
    isPhone,
    finish,
  } = openChart('f1Chart', options, 'F1 per class', ['guessing']);
  const { guessing } = options;
  const labels = [...new Set(series.flatMap(({ classes }) => classes.map((each) => each.label)))];
  checkDrawable('classes', labels.length);
  // On a phone a name stands above its bars, so that both have the whole width.
  const nameHeight = isPhone ? 16 : 0;
  const room = nameHeight ? most - 2 * MARGIN : labelsWidth(labels, most / 3);
  const left = MARGIN + (nameHeight ? 0 : room + 8);
  const width = Math.min(most, left + PLOT_WIDTH + 30 + MARGIN);
  const names = series.map(({ name }) => name);
  const { key, bottom: top } = legend(series.length > 1 ? names : [], width);
  const axis = linearAxis([0, 1], left, width - MARGIN - 30, 'F1', 70);
  const thickness = series.length > 1 ? 12 : 16;
  const pitch = thickness * series.length + GROUP_GAP + nameHeight;
  const bottom = top + pitch * labels.length;
  const groups = labels.map((name, group) => [
    nameHeight
      ? label(left, top + group * pitch + 12, name, HALO, room)
      : label(left - 8, top + (group + 0.5) * pitch, name, { 'text-anchor': 'end' }, room),
    series.map(({ classes }, index) => {
      const f1 = classes.find((each) => each.label === name)?.f1 ?? NaN;
      const y = top + group * pitch + GROUP_GAP / 2 + nameHeight + index * thickness;
      const end = axis.at(f1 || 0);
      const bar = { x: left, y: y + 1, width: end - left, height: thickness - 2, rx: 2 };
      const hint = element('title', {}, `${name}, ${names[index]}: ${formatScore(f1, 3)}`);
      return [
        element('rect', { ...bar, fill: seriesColor(index) }, hint),
        text(end + 5, y + thickness / 2, formatScore(f1), VALUE_STYLE),
      ];
    }),
  ]);
  const subject = series.length > 1 ? 'Bars stand in the order of the legend' : names[0];
  const caption =
    guessing === undefined
      ? subject
      : `${subject}; the dashed line is guessing, ${formatScore(guessing)}`;
  return finish(
    caption,
    { width, height: bottom + 36 + MARGIN },
    key,
    drawHorizontal(axis, top, bottom),
    guessing !== undefined && line(axis.at(guessing), top, axis.at(guessing), bottom, DASHED),
    groups,
  );
}
