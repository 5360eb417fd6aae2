import { checkKnownOptions } from '../../base/checks.js';
import type { SearchSurface } from '../../events/train-detector.js';
import { extentOf, uprightTitle } from '../drawing/axes.js';
import { checkDrawable, frame, MARGIN, TOP, type ChartOptions } from '../drawing/frame.js';
import { heatCell } from '../drawing/heat-cell.js';
import { element } from '../drawing/markup.js';
import { MUTED, seriesColor } from '../drawing/palette.js';
import { formatScore, text } from '../drawing/text.js';

const CELL = { width: 46, height: 30 };
const LEFT = MARGIN + 40;

/**
 * How well each number of states and length of window did in a detector's search, as SVG (Clarkson
 * et al., Figure 3). Shades run from the worst score to the best, which is outlined.
 *
 * @example
 * const svg = searchChart(detector.surfaces[0]);
 */
export function searchChart(
  { label, criterion, states, windowSeconds, scores }: SearchSurface,
  options: ChartOptions = {},
): string {
  checkKnownOptions('searchChart', options, { title: true });
  const { title = label } = options;
  checkDrawable('scores', scores.flat().length);
  const [worst, best] = extentOf(...scores);
  const [right, bottom] = [
    LEFT + CELL.width * windowSeconds.length,
    TOP + CELL.height * scores.length,
  ];
  const cells = scores.flatMap((row, r) =>
    row.map((score, column) => ({
      ...CELL,
      x: LEFT + column * CELL.width,
      y: bottom - (r + 1) * CELL.height,
      score,
    })),
  );
  const outline = { rx: 4, fill: 'none', stroke: seriesColor(1), 'stroke-width': 3 };
  const measure = criterion === 'f1' ? 'Event F1' : 'Accuracy at the equal error rate';
  return frame(
    {
      title,
      caption: `${measure} on held-out training data; the best is outlined`,
      width: right + MARGIN,
      height: bottom + 36 + MARGIN,
    },
    cells.map(({ score, ...box }) =>
      heatCell({ ...box, share: (score - worst) / (best - worst) || 0, value: formatScore(score) }),
    ),
    cells
      .filter(({ score }) => score === best)
      .map(({ x, y }) => element('rect', { x, y, ...CELL, ...outline })),
    element(
      'g',
      { fill: MUTED, 'text-anchor': 'middle' },
      states.map((count, row) =>
        text(LEFT - 12, bottom - (row + 0.5) * CELL.height, String(count)),
      ),
      states.length > 0 && uprightTitle(MARGIN + 4, (TOP + bottom) / 2, 'states'),
      windowSeconds.map((seconds, column) =>
        text(LEFT + (column + 0.5) * CELL.width, bottom + 13, String(Number(seconds.toFixed(2)))),
      ),
      text((LEFT + right) / 2, bottom + 32, 'window, in seconds'),
    ),
  );
}
