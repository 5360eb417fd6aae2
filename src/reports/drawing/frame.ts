import { HarError } from '../../base/error.js';
import { element, line, type Content, type Markup } from './markup.js';
import { INK, MUTED, seriesColor, seriesDashes } from './palette.js';
import { FONT_SIZE, label, labelsWidth, text, textWidth } from './text.js';

export const MARGIN = 20;

/** Where a chart's own drawing starts, below its title and caption. */
export const TOP = 68;

const TITLE_SIZE = 16;
const LEGEND_ROW = 20;

/** Options of every chart. */
export interface ChartOptions {
  /** The heading, which is also the picture's accessible name. Each chart has its own default. */
  title?: string;
}

interface Frame {
  title: string;
  /** One line under the title that says how to read the chart. */
  caption: string;
  width: number;
  height: number;
}

/** A whole SVG document, which also stands inline in a page: it has no ids, styles or scripts. */
export function frame({ title, caption, width, height }: Frame, ...content: Content[]): string {
  const headingWidth = Math.max(1.08 * textWidth(title, TITLE_SIZE), textWidth(caption));
  const size = {
    width: Math.ceil(Math.max(width, headingWidth + 2 * MARGIN)),
    height: Math.ceil(height),
  };
  return element(
    'svg',
    {
      xmlns: 'http://www.w3.org/2000/svg',
      ...size,
      viewBox: `0 0 ${size.width} ${size.height}`,
      role: 'img',
      'font-family': 'Helvetica, Arial, sans-serif',
      'font-size': FONT_SIZE,
      fill: INK,
    },
    element('title', {}, title),
    element('desc', {}, caption),
    element('rect', { ...size, rx: 8, fill: '#fff' }),
    text(MARGIN, 26, title, { 'font-size': TITLE_SIZE, 'font-weight': 'bold' }),
    text(MARGIN, 47, caption, { fill: MUTED }),
    content,
  ).markup;
}

/** A key to the series' colors, in as many rows from `top` as `width` makes it need. */
export function legend(
  names: readonly string[],
  top: number,
  width: number,
): { key: Markup[]; bottom: number } {
  let [x, y] = [MARGIN, top + 4];
  const key = names.map((name, index) => {
    const room = labelsWidth([name]) + 40;
    if (x > MARGIN && x + room > width) [x, y] = [MARGIN, y + LEGEND_ROW];
    const entry = legendEntry(x, y, name, index);
    x += room;
    return entry;
  });
  return { key, bottom: names.length > 0 ? y + LEGEND_ROW : top };
}

export function legendEntry(x: number, y: number, name: string, index: number): Markup {
  const stroke = {
    stroke: seriesColor(index),
    'stroke-width': 4,
    'stroke-dasharray': seriesDashes(index),
  };
  return element('g', {}, line(x, y, x + 16, y, stroke), label(x + 22, y, name));
}

export function checkDrawable(what: string, count: number): void {
  if (count === 0) throw new HarError('input', `There is nothing to draw: no ${what} were given.`);
}
