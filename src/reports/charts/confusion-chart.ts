import type { Confusion } from '../../metrics/classification.js';
import { uprightTitle } from '../drawing/axes.js';
import { checkDrawable, openChart, MARGIN, TOP, type ChartOptions } from '../drawing/frame.js';
import { heatCell } from '../drawing/heat-cell.js';
import { MUTED } from '../drawing/palette.js';
import { label, labelsWidth, NO_LABEL, text } from '../drawing/text.js';

/**
 * A confusion matrix as SVG. Each cell is a share of its row, so that rare classes show as clearly
 * as common ones; its count shows on hover. Refusals, if there are any, get a last column.
 *
 * @example
 * const svg = confusionChart(scoreLabels(truth, predicted).confusion);
 */
export function confusionChart(
  { labels, counts, refused }: Confusion,
  options: ChartOptions = {},
): string {
  const { width, finish } = openChart('confusionChart', options, 'Confusion matrix');
  checkDrawable('classes', labels.length);
  const columns = refused.some((count) => count > 0) ? [...labels, NO_LABEL] : labels;
  const room = labelsWidth(columns, Math.min(300, 0.3 * width));
  const left = MARGIN + 20 + room;
  const fitting = Math.floor((width - left - MARGIN) / columns.length);
  const size = Math.max(
    13,
    Math.min(fitting, Math.max(26, Math.min(52, Math.floor(440 / columns.length)))),
  );
  // Small cells have no room for a number, nor their heads for a slant.
  const isSmall = size < 21;
  const bottom = TOP + size * labels.length;
  const rows = labels.map((truth, row) => {
    const cells = [...counts[row], refused[row]];
    const total = cells.reduce((sum, count) => sum + count, 0);
    const y = TOP + row * size;
    const drawn = columns.map((predicted, column) => {
      const box = { x: left + column * size, y, width: size, height: size };
      if (cells[column] === 0) return heatCell(box);
      const share = cells[column] / total;
      const hint = `${truth} as ${predicted}: ${cells[column]} of ${total}`;
      const value = isSmall ? undefined : String(Math.round(100 * share) || '<1');
      return heatCell({ ...box, share, hint, value });
    });
    return [label(left - 8, y + size / 2, truth, { 'text-anchor': 'end' }, room), drawn];
  });
  const heads = columns.map((name, column) => {
    const transform = `translate(${Math.round(left + (column + 0.5) * size)} ${bottom + 10}) rotate(${isSmall ? -90 : -45})`;
    return label(0, 0, name, { transform, 'text-anchor': 'end' }, room);
  });
  const right = left + size * columns.length;
  const foot = bottom + 28 + room * (isSmall ? 1 : Math.SQRT1_2);
  return finish(
    `${isSmall ? 'The share' : 'Percent'} of each true class, by what it was taken for`,
    { width: right + MARGIN, height: foot + MARGIN },
    rows,
    heads,
    uprightTitle(MARGIN, (TOP + bottom) / 2, 'true'),
    text((left + right) / 2, foot, 'predicted', { fill: MUTED, 'text-anchor': 'middle' }),
  );
}
