import type { SearchSurface } from '../../events/train-detector.js';
import { extentOf } from '../../numeric/vectors.js';
import { uprightTitle } from '../drawing/axes.js';
import { checkDrawable, openChart, MARGIN, TOP, type ChartOptions } from '../drawing/frame.js';
import { heatCell } from '../drawing/heat-cell.js';
import { element } from '../drawing/markup.js';
import { MUTED, seriesColor } from '../drawing/palette.js';
import { formatScore, text } from '../drawing/text.js';

const LEFT = MARGIN + 40;

/**
 * How well each number of states and length of window did in a detector's search, as SVG (Clarkson
 * et al., Figure 3). Shades run from the worst score to the best, and the detector's choice is outlined.
 *
 * @example
 * const svg = searchChart(detector.surfaces[0]);
 */
export function searchChart(
  { label, criterion, states, windowSeconds, scores, chosen }: SearchSurface,
  options: ChartOptions = {},
): string {
  const { width, finish } = openChart('searchChart', options, label);
  checkDrawable('scores', scores.flat().length);
  const [worst, best] = extentOf(...scores);
  const fitting = Math.floor((width - LEFT - MARGIN) / windowSeconds.length);
  const cell = { width: Math.max(28, Math.min(46, fitting)), height: 30 };
  const right = LEFT + cell.width * windowSeconds.length;
  const bottom = TOP + cell.height * scores.length;
  const boxAt = (row: number, column: number): typeof cell & { x: number; y: number } => ({
    ...cell,
    x: LEFT + column * cell.width,
    y: bottom - (row + 1) * cell.height,
  });
  const cells = scores.map((all, row) =>
    all.map((score, column) => {
      const share = (score - worst) / (best - worst) || 0;
      return heatCell({ ...boxAt(row, column), share, value: formatScore(score) });
    }),
  );
  const outline = { rx: 4, fill: 'none', stroke: seriesColor(1), 'stroke-width': 3 };
  const measure = criterion === 'f1' ? 'Event F1' : 'Accuracy at the equal error rate';
  return finish(
    `${measure} on held-out training data; the one in use is outlined`,
    { width: right + MARGIN, height: bottom + 36 + MARGIN },
    cells,
    chosen && element('rect', { ...boxAt(chosen.row, chosen.column), ...outline }),
    element(
      'g',
      { fill: MUTED, 'text-anchor': 'middle' },
      states.map((count, row) =>
        text(LEFT - 12, bottom - (row + 0.5) * cell.height, String(count)),
      ),
      states.length > 0 && uprightTitle(MARGIN + 4, (TOP + bottom) / 2, 'states'),
      windowSeconds.map((seconds, column) =>
        text(LEFT + (column + 0.5) * cell.width, bottom + 13, String(Number(seconds.toFixed(2)))),
      ),
      text((LEFT + right) / 2, bottom + 32, 'window, in seconds'),
    ),
  );
}
