import { element, type MarkupAttributes, type Markup } from './markup.js';
import { PAPER } from './palette.js';

export const FONT_SIZE = 12;

/** Room for a class name of some 50 letters. */
const LABEL_WIDTH = 300;

/** What stands for a refusal, whose label is `null`. */
export const NO_LABEL = '(no label)';

/** An outline that keeps text readable where it crosses lines. */
export const HALO = {
  stroke: PAPER,
  'stroke-width': 3,
  'stroke-linejoin': 'round',
  'paint-order': 'stroke',
};

/** About how wide text is in Helvetica, erring on the wide side; SVG cannot measure it for us. */
function textWidth(content: string): number {
  let width = 0;
  for (const character of content) width += characterWidth(character);
  return width * FONT_SIZE;
}

/** The room that the longest of `labels` takes when drawn by {@link label}. */
export function labelsWidth(labels: readonly string[], room = LABEL_WIDTH): number {
  return labels.reduce((most, each) => Math.max(most, textWidth(shorten(each, room))), 0);
}

/** Text whose middle is at height `y`. */
export function text(
  x: number,
  y: number,
  content: string,
  attributes: MarkupAttributes = {},
): Markup {
  return element('text', { x, y, dy: '.35em', ...attributes }, content);
}

/** A user's name for something. One that is too long is shortened, and shown whole on hover. */
export function label(
  x: number,
  y: number,
  name: string,
  attributes: MarkupAttributes = {},
  room = LABEL_WIDTH,
): Markup {
  const short = shorten(name, room);
  const drawn = text(x, y, short, attributes);
  return short === name ? drawn : element('g', {}, element('title', {}, name), drawn);
}

/** Text broken between its words into lines that fit `room`. */
export function wrap(content: string, room: number): string[] {
  const lines: string[] = [];
  for (const word of content.split(' ')) {
    const fits = lines.length > 0 && textWidth(`${lines.at(-1)} ${word}`) <= room;
    lines.push(fits ? `${lines.pop()} ${word}` : shorten(word, room));
  }
  return lines;
}

/** A score from 0 to 1 as it is printed everywhere. */
export function formatScore(value: number, decimals = 2): string {
  return Number.isFinite(value) ? value.toFixed(decimals) : '–';
}

// The middle goes, since long names often differ only at their ends.
function shorten(name: string, room: number): string {
  if (textWidth(name) <= room + 0.01) return name;
  const characters = [...name];
  const cut = (kept: number): string =>
    `${characters.slice(0, kept).join('')}…${characters.slice(-kept).join('')}`;
  let kept = 1;
  while (textWidth(cut(kept + 1)) <= room) kept++;
  return cut(kept);
}

function characterWidth(character: string): number {
  if (/[ijlft .,:;'!|/I]/.test(character)) return 0.29;
  if (/[r()-]/.test(character)) return 0.35;
  if (/[mw%]/.test(character)) return 0.86;
  if (/[MW@…]/.test(character) || character >= '\u1100') return 1;
  return /[\p{Lu}&]/u.test(character) ? 0.73 : 0.57;
}
