import type { RocCurve } from '../../metrics/roc.js';
import { drawHorizontal, drawVertical, linearAxis, type Axis } from '../drawing/axes.js';
import { checkDrawable, MARGIN, openChart, TOP, type ChartOptions } from '../drawing/frame.js';
import { coordinate, element, line } from '../drawing/markup.js';
import { DASHED, MUTED, PAPER, seriesColor } from '../drawing/palette.js';
import { formatScore, label, text } from '../drawing/text.js';

const LEFT = MARGIN + 40;
const GAP = 20;
const SIZE = { least: 124, most: 380 };
const STROKE = { stroke: seriesColor(0), 'stroke-width': 2, 'stroke-linejoin': 'round' };

/** A named ROC curve. */
export interface RocSeries {
  /** What was being detected. */
  label: string;
  /** Its curve, as `rocCurve` gives it. */
  roc: Pick<RocCurve, 'falsePositiveRates' | 'truePositiveRates' | 'auc' | 'equalErrorRate'>;
}

/**
 * ROC curves as SVG, each with its equal error rate marked (Clarkson et al., Figure 4). Each has a
 * panel of its own, since good curves would hide one another.
 *
 * @example
 * const svg = rocChart([{ label: 'sit to stand', roc: rocCurve(isEvent, scores) }]);
 */
export function rocChart(series: readonly RocSeries[], options: ChartOptions = {}): string {
  const { width, finish } = openChart('rocChart', options, 'ROC');
  checkDrawable('curves', series.length);
  const room = width - LEFT - MARGIN + GAP;
  const columns = Math.min(series.length, 4, Math.floor(room / (SIZE.least + GAP)));
  const size = Math.min(SIZE.most, Math.floor(room / columns) - GAP);
  const pitch = size + 90;
  const panels = series.map(({ label: name, roc }, index) => {
    const left = LEFT + (index % columns) * (size + GAP);
    const top = TOP + 36 + Math.floor(index / columns) * pitch;
    const x = linearAxis([0, 1], left, left + size, 'false positive rate', 60);
    const y = linearAxis([0, 1], top + size, top, 'true positive rate', 60);
    const unnamed = { ...y, title: '', ticks: y.ticks.map((tick) => ({ ...tick, name: '' })) };
    const { auc, equalErrorRate: rate } = roc;
    const figures = `AUC ${formatScore(auc, 3)}, EER ${formatScore(rate, 3)}`;
    return [
      label(left, top - 30, name, { 'font-weight': 'bold' }, (size + GAP - 4) / 1.08),
      text(left, top - 14, figures, { fill: MUTED, 'font-size': 11 }),
      drawVertical(left === LEFT ? y : unnamed, x.from, x.to),
      drawHorizontal(x, y.to, y.from),
      line(x.from, y.from, x.to, y.to, { ...DASHED, stroke: MUTED }),
      element('path', { d: curvePath(roc, x, y), fill: 'none', ...STROKE }),
      element('circle', { cx: x.at(rate), cy: y.at(1 - rate), r: 4, fill: PAPER, ...STROKE }),
    ];
  });
  return finish(
    'A ring marks each equal error rate (EER); the dashed diagonal is guessing',
    {
      width: LEFT + columns * (size + GAP) - GAP + MARGIN,
      height: TOP + Math.ceil(series.length / columns) * pitch,
    },
    panels,
  );
}

/** Leaves out points within half a pixel of the last, so a million scores make a short path. */
function curvePath(roc: RocSeries['roc'], x: Axis, y: Axis): string {
  const points: string[] = [];
  let [lastX, lastY] = [Infinity, Infinity];
  roc.falsePositiveRates.forEach((rate, i) => {
    const [atX, atY] = [x.at(rate), y.at(roc.truePositiveRates[i])];
    if (Math.abs(atX - lastX) < 0.5 && Math.abs(atY - lastY) < 0.5) return;
    points.push(`${coordinate(atX)} ${coordinate(atY)}`);
    [lastX, lastY] = [atX, atY];
  });
  return `M${points.join(' ')}`;
}
