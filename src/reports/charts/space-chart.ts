import { applyPca, fitPca } from '../../numeric/linear/pca.js';
import { rowAt, stackRows, transpose, type Rows } from '../../numeric/rows.js';
import { meaningIn, type SemanticSpace } from '../../spaces/space.js';
import { extentOf } from '../../numeric/vectors.js';
import { checkDrawable, openChart, MARGIN, TOP, type ChartOptions } from '../drawing/frame.js';
import { element, line, type MarkupAttributes, type Content } from '../drawing/markup.js';
import { INK, MUTED, PAPER, seriesColor, WASH } from '../drawing/palette.js';
import { HALO, label, labelsWidth } from '../drawing/text.js';

const HEIGHT = 580;

/** Options of {@link spaceChart}. */
export interface SpaceChartOptions extends ChartOptions {
  /** The activities to draw. Default: those of the space. */
  activities?: readonly string[];
}

interface Point {
  x: number;
  y: number;
  name: string;
}

/**
 * A map of a semantic space as SVG: its activities, and the words that each is expanded with, along
 * their first two principal components. A word with no room for its label shows it on hover.
 *
 * @example
 * const svg = spaceChart(buildExpandedSpace(['walk', 'jog', 'open door'], vectors, { k: 5 }));
 */
export function spaceChart(space: SemanticSpace, options: SpaceChartOptions = {}): string {
  const { width, finish } = openChart('spaceChart', options, 'Map of the space', ['activities']);
  const { activities = space.activities } = options;
  const area = { x: width / 2, y: TOP + HEIGHT / 2, width: width - 2 * MARGIN, height: HEIGHT };
  checkDrawable('activities', activities.length);
  const meanings = activities.map((name) => meaningIn(space, name));
  const { xs, ys, explained } = project(stackRows(meanings.map(({ vectors }) => vectors)), area);
  let next = 0;
  const families = meanings.map(({ vectors, terms }, index) =>
    Array.from({ length: vectors.rows }, (_, i) => ({
      x: xs[next],
      y: ys[next++],
      name: i === 0 ? activities[index] : (terms[i] ?? ''),
    })),
  );
  const caption = `Two principal components, which hold ${Math.round(100 * explained)}% of the variance`;
  return finish(
    caption,
    { width, height: TOP + HEIGHT + MARGIN },
    element('rect', { x: MARGIN, y: TOP, width: area.width, height: HEIGHT, rx: 6, fill: WASH }),
    families.map(([own, ...words], index) =>
      element(
        'g',
        { fill: seriesColor(index), stroke: seriesColor(index), 'stroke-opacity': 0.3 },
        words.map((word) => [line(own.x, own.y, word.x, word.y, {}), dot(word, { r: 3 })]),
      ),
    ),
    drawLabels(families, area),
    families.map(([own], index) =>
      dot(own, { r: 6.5, fill: seriesColor(index), stroke: PAPER, 'stroke-width': 1.5 }),
    ),
  );
}

/** Pixels. An axis is stretched to fit, but to no more than twice the scale of the other. */
function project(
  vectors: Rows,
  area: Box,
): { xs: Float32Array; ys: Float32Array; explained: number } {
  const pca = fitPca(vectors, 2);
  const coordinates = transpose(applyPca(pca, vectors));
  const [xs, ys] = [0, 1].map((axis) =>
    axis < coordinates.rows ? rowAt(coordinates, axis) : new Float32Array(vectors.rows),
  );
  const [[left, right], [low, high]] = [extentOf(xs), extentOf(ys)];
  const perPixel = [(right - left) / (0.83 * area.width), (high - low) / (HEIGHT - 60)];
  const [across, down] = perPixel.map((own) => Math.max(own, Math.max(...perPixel) / 2) || 1);
  const variance =
    vectors.data.reduce((sum, value, i) => sum + (value - pca.mean[i % vectors.columns]) ** 2, 0) /
    vectors.rows;
  return {
    xs: xs.map((x) => area.x + (x - (left + right) / 2) / across),
    ys: ys.map((y) => area.y - (y - (low + high) / 2) / down),
    explained: variance > 0 ? pca.variances.reduce((a, b) => a + b) / variance : 1,
  };
}

function dot({ x, y, name }: Point, style: MarkupAttributes): Content {
  return element('circle', { cx: x, cy: y, ...style }, element('title', {}, name));
}

function drawLabels(families: readonly Point[][], area: Box): Content {
  const dots = families.flatMap((family) =>
    family.map(({ x, y }, i) => ({ x, y, width: i > 0 ? 5 : 14, height: i > 0 ? 5 : 14 })),
  );
  const place = createPlacer(area, dots);
  const room = Math.min(300, 0.4 * area.width);
  const boxOf = ({ x, y, name }: Point, scale: number): Box => ({
    x,
    y,
    width: scale * labelsWidth([name], room),
    height: 14 * scale,
  });
  const style = { 'text-anchor': 'middle', ...HALO, stroke: WASH };
  const names = families.map(([own]) => {
    const box = place(boxOf(own, 1.08), HEIGHT / 2);
    if (!box) return undefined;
    const nearest = (value: number, middle: number, size: number): number =>
      Math.min(Math.max(value, middle - size / 2), middle + size / 2);
    const [x, y] = [nearest(own.x, box.x, box.width), nearest(own.y, box.y, box.height)];
    return {
      leader:
        Math.hypot(x - own.x, y - own.y) > 10 &&
        line(own.x, own.y, x, y, { stroke: INK, 'stroke-width': 0.6 }),
      name: label(box.x, box.y, own.name, { ...style, 'font-weight': 'bold' }, room),
    };
  });
  const distinct = new Map(
    families.flatMap((family) => family.slice(1)).map((word) => [word.name, word]),
  );
  const words = [...distinct.values()].map((word) => {
    const box = place(boxOf(word, 0.88), 9);
    return (
      box && label(box.x, box.y, word.name, { ...style, fill: MUTED, 'font-size': 10.5 }, room)
    );
  });
  return [names.map((each) => each?.leader), words, names.map((each) => each?.name)];
}

/** A rectangle, by its middle. */
interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Beside the point, then above and below it, then at its corners. */
const ACROSS = [1, -1, 0, 0, 1, 1, -1, -1];
const DOWN = [0, 0, -1, 1, -1, 1, -1, 1];
const RING = 9;

/**
 * Hands out room for labels inside `area`, first come first served. The function returned takes a
 * label centered on its point, and moves it to the nearest free place within `reach`, if any.
 */
function createPlacer(
  area: Box,
  obstacles: readonly Box[],
): (label: Box, reach: number) => Box | undefined {
  const taken = [...obstacles];
  return (label, reach) => {
    for (let distance = RING; distance <= reach; distance += RING) {
      for (const [i, across] of ACROSS.entries()) {
        const down = DOWN[i];
        const gap = across && down ? distance * Math.SQRT1_2 : distance;
        const x = label.x + across * (gap + label.width / 2);
        const y = label.y + down * (gap + label.height / 2);
        const box = { ...label, x, y };
        if (!isInside(box, area) || taken.some((other) => overlap(box, other))) continue;
        taken.push(box);
        return box;
      }
    }
    return undefined;
  };
}

function overlap(a: Box, b: Box): boolean {
  return (
    2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height
  );
}

function isInside(a: Box, area: Box): boolean {
  return (
    2 * Math.abs(a.x - area.x) <= area.width - a.width &&
    2 * Math.abs(a.y - area.y) <= area.height - a.height
  );
}
