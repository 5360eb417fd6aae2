import type { ClassNeighbors } from '../../spaces/similarity.js';
import { checkDrawable, openChart, MARGIN, TOP, type ChartOptions } from '../drawing/frame.js';
import { element, line, type Content } from '../drawing/markup.js';
import { MUTED, RULE, seriesColor } from '../drawing/palette.js';
import { label, labelsWidth, text } from '../drawing/text.js';

const BAR_WIDTH = 100;
const ROW = 18;
const GAP = 24;

/**
 * For each class of an expanded space, a histogram of the classes that its vectors lie nearest to,
 * as SVG (Matsuki et al., Figure 4).
 *
 * @example
 * const svg = neighborChart(nearestClasses(buildExpandedSpace(activities, vectors, { k: 10 })));
 */
export function neighborChart(
  classes: readonly Pick<ClassNeighbors, 'activity' | 'histogram'>[],
  options: ChartOptions = {},
): string {
  const { width, finish } = openChart('neighborChart', options, 'Nearest classes');
  checkDrawable('classes', classes.length);
  const names = classes.map(({ activity }) => activity);
  const most = classes.reduce((top, { histogram }) => Math.max(top, ...histogram), 1);
  const nameWidth = labelsWidth(names, Math.min(300, width - 2 * MARGIN - BAR_WIDTH - 32)) + 8;
  const pitch = nameWidth + BAR_WIDTH + 24 + GAP;
  const perRow = Math.min(
    classes.length,
    3,
    Math.max(1, Math.floor((width - 2 * MARGIN + GAP) / pitch)),
  );
  const panels: Content[] = [];
  const bottoms: number[] = Array(perRow).fill(TOP);
  let top = TOP;
  classes.forEach(({ activity, histogram }, index) => {
    if (index % perRow === 0) top = Math.max(...bottoms);
    const left = MARGIN + (index % perRow) * pitch;
    const bars = histogram
      .map((votes, other) => ({ votes, name: names[other] }))
      .filter(({ votes }) => votes > 0)
      .sort((a, b) => b.votes - a.votes)
      .map(({ votes, name }, rank, [first]) => {
        const [x, y] = [left + nameWidth, top + 34 + rank * ROW];
        const bar = { x, y: y - 6, width: (votes / most) * BAR_WIDTH, height: 12, rx: 2 };
        return [
          label(x - 8, y, name, { 'text-anchor': 'end' }, nameWidth - 8),
          element('rect', { ...bar, fill: seriesColor(votes === first.votes ? 0 : 4) }),
          text(x + bar.width + 5, y, String(votes), { fill: MUTED }),
        ];
      });
    panels.push(
      label(left, top + 8, activity, { 'font-weight': 'bold' }, (pitch - GAP) / 1.08),
      line(left, top + 20, left + pitch - GAP, top + 20, { stroke: RULE }),
      bars,
    );
    bottoms[index % perRow] = top + 40 + bars.length * ROW;
  });
  const caption = 'How many of the vectors of each class lie nearest to each other class';
  return finish(
    caption,
    { width: 2 * MARGIN + perRow * pitch - GAP, height: Math.max(...bottoms) + 4 },
    panels,
  );
}
