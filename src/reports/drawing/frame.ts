import { checkKnownOptions, checkRange } from '../../base/checks.js';
import { HarError } from '../../base/error.js';
import { element, type Content, type Markup } from './markup.js';
import { INK, MUTED, PAPER, seriesColor } from './palette.js';
import { FONT_SIZE, label, labelsWidth, text, wrap } from './text.js';

export const MARGIN = 20;

/** Where a chart's own drawing starts, below its title and caption. */
export const TOP = 68;

/** The room for a chart on a phone, and the width under which charts are laid out for one. */
export const PHONE = { width: 356, upTo: 600 };

const TITLE_SIZE = 16;
const LEGEND_ROW = 20;

/** Options of every chart. */
export interface ChartOptions {
  /** The heading, which is also the picture's accessible name. Each chart has its own default. */
  title?: string;
  /** The pixels that it may take, from 320. Under 600 it is laid out for a phone. Default 960. */
  width?: number;
}

/** What a chart is drawn with. */
interface Canvas {
  /** The pixels that it may take. */
  width: number;
  isPhone: boolean;
  /** Puts the drawing under the title and a sentence on how to read it. It may be of any width. */
  finish(caption: string, size: Size, ...content: Content[]): string;
}

type Size = { width: number; height: number };

/** Checks a chart's options, of which `own` are its own. */
export function openChart(
  chart: string,
  options: ChartOptions,
  usualTitle: string,
  own: readonly string[] = [],
): Canvas {
  const known = ['title', 'width', ...own].map((name) => [name, true]);
  checkKnownOptions(chart, options, Object.fromEntries(known));
  const { title = usualTitle, width = 960 } = options;
  checkRange('The width option', width, 320, 10_000);
  return {
    width: Math.floor(width),
    isPhone: width < PHONE.upTo,
    finish: (caption, size, ...content) => frame(title, caption, size, content),
  };
}

/** A whole SVG document, which also stands inline in a page: it has no ids, styles or scripts. */
function frame(title: string, caption: string, { width, height }: Size, content: Content): string {
  const wide = Math.ceil(Math.max(width, 320));
  const titles = wrap(title, ((wide - 2 * MARGIN) * FONT_SIZE) / (1.08 * TITLE_SIZE));
  const captions = wrap(caption, wide - 2 * MARGIN);
  const drop = 20 * (titles.length - 1) + 16 * (captions.length - 1);
  const size = { width: wide, height: Math.ceil(height + drop) };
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
    element('rect', { ...size, rx: 8, fill: PAPER }),
    titles.map((it, i) =>
      text(MARGIN, 26 + 20 * i, it, { 'font-size': TITLE_SIZE, 'font-weight': 'bold' }),
    ),
    captions.map((it, i) => text(MARGIN, 27 + 20 * titles.length + 16 * i, it, { fill: MUTED })),
    element('g', { transform: `translate(0 ${drop})` }, content),
  ).markup;
}

/** A key to the series' colors, in as many rows as `width` makes it need. */
export function legend(
  names: readonly string[],
  width: number,
  swatchOf = (index: number): { fill: string; height?: number } => ({ fill: seriesColor(index) }),
): { key: Markup[]; bottom: number } {
  let [x, y] = [MARGIN, TOP + 4];
  const key = names.map((name, index) => {
    const room = labelsWidth([name], width - 2 * MARGIN - 18);
    if (x > MARGIN && x + 18 + room > width - MARGIN) [x, y] = [MARGIN, y + LEGEND_ROW];
    const { fill, height = 12 } = swatchOf(index);
    const swatch = { x, y: y - height / 2, width: 12, height, rx: 2, fill };
    x += room + 36;
    return element('g', {}, element('rect', swatch), label(swatch.x + 18, y, name, {}, room));
  });
  return { key, bottom: names.length > 0 ? y + LEGEND_ROW : TOP };
}

export function checkDrawable(what: string, count: number): void {
  if (count === 0) throw new HarError('input', `There is nothing to draw: no ${what} were given.`);
}
