import { element, type Markup } from './markup.js';
import { DEEP, INK, PAPER, WASH } from './palette.js';
import { text } from './text.js';

interface Cell {
  x: number;
  y: number;
  width: number;
  height: number;
  /** How strong its color is, from 0 to 1; without one the cell is blank. */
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
  const style = { fill: share > 0.55 ? PAPER : INK, 'text-anchor': 'middle', 'font-size': 11 };
  return element(
    'g',
    {},
    hint && element('title', {}, hint),
    element('rect', { ...box, fill: DEEP, opacity: (0.08 + 0.92 * share).toFixed(2) }),
    value && text(x + width / 2, y + height / 2, value, style),
  );
}
