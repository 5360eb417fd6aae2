export const INK = '#1f2933';
export const MUTED = '#5f6b7a';
export const RULE = '#c5ccd6';
export const GRID = '#e9edf2';
export const WASH = '#f5f7fa';

/** A line to compare with: a threshold, or what guessing gives. */
export const DASHED = { stroke: INK, 'stroke-dasharray': '4 3' };

// Okabe and Ito's colors, which stay apart under the common kinds of color blindness. Their yellow
// is too faint for a line on white, so an indigo and a gray end the list.
const SERIES = [
  '#0072b2',
  '#e69f00',
  '#009e73',
  '#d55e00',
  '#56b4e9',
  '#cc79a7',
  '#332288',
  '#777777',
];

// One hue from light to dark, so that it is read by lightness alone.
const RAMP = [
  [240, 246, 252],
  [140, 190, 226],
  [0, 114, 178],
  [8, 44, 94],
];

/** Colors repeat after eight, so a chart must also tell its series apart by label, place or dash. */
export function seriesColor(index: number): string {
  return SERIES[index % SERIES.length];
}

/** The dashes of a line whose color has been used before. */
export function seriesDashes(index: number): string | undefined {
  return [undefined, '6 3', '2 3'][Math.floor(index / SERIES.length) % 3];
}

/** The color of a share from 0 to 1, and of text that stands on it. */
export function shade(share: number): { fill: string; ink: string } {
  const position = Math.min(Math.max(share, 0), 1) * (RAMP.length - 1);
  const stop = Math.min(Math.floor(position), RAMP.length - 2);
  const parts = RAMP[stop].map((from, i) =>
    Math.round(from + (RAMP[stop + 1][i] - from) * (position - stop)),
  );
  const fill = `#${parts.map((part) => part.toString(16).padStart(2, '0')).join('')}`;
  return { fill, ink: share > 0.53 ? '#fff' : INK };
}
