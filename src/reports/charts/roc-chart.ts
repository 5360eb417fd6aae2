import { checkKnownOptions } from '../../base/checks.js';
import type { RocCurve } from '../../metrics/roc.js';
import { drawHorizontal, drawVertical, linearAxis, type Axis } from '../drawing/axes.js';
import {
  checkDrawable,
  frame,
  legendEntry,
  MARGIN,
  TOP,
  type ChartOptions,
} from '../drawing/frame.js';
import { coordinate, element, line, type Markup } from '../drawing/markup.js';
import { DASHED, MUTED, RULE, seriesColor, seriesDashes } from '../drawing/palette.js';
import { formatScore, labelsWidth, text } from '../drawing/text.js';

const SIZE = 380;
const LEFT = MARGIN + 56;
const ROW = 22;

/** A named ROC curve. */
export interface RocSeries {
  /** What was being detected. */
  label: string;
  /** Its curve, as `rocCurve` gives it. */
  roc: Pick<RocCurve, 'falsePositiveRates' | 'truePositiveRates' | 'auc' | 'equalErrorRate'>;
}

/**
 * ROC curves as SVG, each with its equal error rate marked (Clarkson et al., Figure 4).
 *
 * @example
 * const svg = rocChart([{ label: 'sit to stand', roc: rocCurve(isEvent, scores) }]);
 */
export function rocChart(series: readonly RocSeries[], options: ChartOptions = {}): string {
  checkKnownOptions('rocChart', options, { title: true });
  const { title = 'ROC' } = options;
  checkDrawable('curves', series.length);
  const x = linearAxis([0, 1], LEFT, LEFT + SIZE, 'false positive rate', 70);
  const y = linearAxis([0, 1], TOP + 4 + SIZE, TOP + 4, 'true positive rate', 70);
  const tableLeft = x.to + 28;
  const aucRight = tableLeft + 70 + labelsWidth(series.map(({ label }) => label));
  const figures = (row: number, auc: string, rate: string): Markup =>
    element(
      'g',
      { fill: MUTED, 'text-anchor': 'end' },
      text(aucRight, y.to + 6 + row * ROW, auc),
      text(aucRight + 48, y.to + 6 + row * ROW, rate),
    );
  const curves = series.map(({ roc }, index) =>
    element('path', {
      d: curvePath(roc, x, y),
      fill: 'none',
      stroke: seriesColor(index),
      'stroke-width': 2,
      'stroke-linejoin': 'round',
      'stroke-dasharray': seriesDashes(index),
    }),
  );
  const marks = series.map(({ label, roc: { auc, equalErrorRate: rate } }, index) => [
    element(
      'circle',
      {
        cx: x.at(rate),
        cy: y.at(1 - rate),
        r: 4.5,
        fill: '#fff',
        stroke: seriesColor(index),
        'stroke-width': 2,
      },
      element('title', {}, `${label}: equal error rate ${formatScore(rate, 3)}`),
    ),
    legendEntry(tableLeft, y.to + 6 + (index + 1) * ROW, label, index),
    figures(index + 1, formatScore(auc, 3), formatScore(rate, 3)),
  ]);
  return frame(
    {
      title,
      caption: 'A ring marks each equal error rate (EER); the dashed diagonal is guessing',
      width: aucRight + 48 + MARGIN,
      height: Math.max(y.from + 36, y.to + (series.length + 1) * ROW) + MARGIN,
    },
    drawVertical(y, x.from, x.to),
    drawHorizontal(x, y.to, y.from),
    line(x.from, y.from, x.to, y.to, { ...DASHED, stroke: MUTED }),
    line(x.from, y.to, x.at(0.5), y.at(0.5), { stroke: RULE }),
    curves,
    marks,
    figures(0, 'AUC', 'EER'),
  );
}

/** Leaves out points within half a pixel of the last, so a million scores make a short path. */
function curvePath(
  { falsePositiveRates, truePositiveRates }: RocSeries['roc'],
  x: Axis,
  y: Axis,
): string {
  const points: string[] = [];
  let [lastX, lastY] = [Infinity, Infinity];
  falsePositiveRates.forEach((rate, i) => {
    const [atX, atY] = [x.at(rate), y.at(truePositiveRates[i])];
    if (Math.abs(atX - lastX) < 0.5 && Math.abs(atY - lastY) < 0.5) return;
    points.push(`${coordinate(atX)} ${coordinate(atY)}`);
    [lastX, lastY] = [atX, atY];
  });
  return `M${points.join(' ')}`;
}
