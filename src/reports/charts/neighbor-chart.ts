import { checkKnownOptions } from '../../base/checks.js';
import type { ClassNeighbors } from '../../spaces/similarity.js';
import { checkDrawable, frame, MARGIN, TOP, type ChartOptions } from '../drawing/frame.js';
import { element, line, type Content } from '../drawing/markup.js';
import { MUTED, RULE, seriesColor } from '../drawing/palette.js';
import { label, labelsWidth, text } from '../drawing/text.js';

const WIDEST = 1000;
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
  checkKnownOptions('neighborChart', options, { title: true });
  const { title = 'Nearest classes' } = options;
  checkDrawable('classes', classes.length);
  const names = classes.map(({ activity }) => activity);
  const most = classes.reduce((top, { histogram }) => Math.max(top, ...histogram), 1);
  const nameWidth = labelsWidth(names) + 8;
  const pitch = nameWidth + BAR_WIDTH + 24 + GAP;
  const perRow = Math.min(classes.length, 3, Math.max(1, Math.floor(WIDEST / pitch)));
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
        const [x, y, width] = [left + nameWidth, top + 34 + rank * ROW, (votes / most) * BAR_WIDTH];
        return [
          label(x - 8, y, name, { 'text-anchor': 'end' }),
          element('rect', {
            x,
            y: y - 6,
            width,
            height: 12,
            rx: 2,
            fill: seriesColor(votes === first.votes ? 0 : 4),
          }),
          text(x + width + 5, y, String(votes), { fill: MUTED }),
        ];
      });
    panels.push(
      label(left, top + 8, activity, { 'font-weight': 'bold' }),
      line(left, top + 20, left + pitch - GAP, top + 20, { stroke: RULE }),
      bars,
    );
    bottoms[index % perRow] = top + 40 + bars.length * ROW;
  });
  const caption = 'How many of the vectors of each class lie nearest to each other class';
  return frame(
    { title, caption, width: 2 * MARGIN + perRow * pitch - GAP, height: Math.max(...bottoms) + 4 },
    panels,
  );
}
