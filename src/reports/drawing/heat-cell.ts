import { element, type Markup } from './markup.js';
import { shade, WASH } from './palette.js';
import { text } from './text.js';

interface Cell {
  x: number;
  y: number;
  width: number;
  height: number;
  /** How dark it is, from 0 to 1; without one the cell is blank. */
  share?: number;
  /** What is printed in it. */
  value?: string;
  /** What is shown on hover. */
  hint?: string;
}

/** One square of a heat map. */
export function heatCell({ x, y, width, height, share, value, hint }: Cell): Markup {
  const box = { x: x + 1, y: y + 1, width: width - 2, height: height - 2, rx: 3 };
  if (share === undefined) return element('rect', { ...box, fill: WASH });
  const { fill, ink } = shade(share);
  return element(
    'g',
    {},
    hint && element('title', {}, hint),
    element('rect', { ...box, fill }),
    value &&
      text(x + width / 2, y + height / 2, value, {
        fill: ink,
        'text-anchor': 'middle',
        'font-size': 11,
      }),
  );
}
