export const PAPER = '#fff';
export const INK = '#1f2933';
export const MUTED = '#5f6b7a';
export const RULE = '#c5ccd6';
export const GRID = '#e9edf2';
export const WASH = '#f5f7fa';
/** For amounts, which are shown by its opacity and so are read by lightness alone. */
export const DEEP = '#0b4a86';

/** A line to compare with: a threshold, or what guessing gives. */
export const DASHED = { stroke: INK, 'stroke-dasharray': '4 3' };

// Okabe and Ito's colors, which stay apart under the common kinds of color blindness. Their yellow
// is too faint for a line on white, so an indigo and a gray end the list.
const SERIES = '#0072b2 #e69f00 #009e73 #d55e00 #56b4e9 #cc79a7 #332288 #777777'.split(' ');

/** What stands for each of these colors on a dark page. */
export const DARK = {
  [PAPER]: '#19212c',
  [INK]: '#e9eef5',
  [MUTED]: '#a2afc0',
  [RULE]: '#566274',
  [GRID]: '#2c3746',
  [WASH]: '#10161e',
  [DEEP]: '#8fcdf5',
  '#0072b2': '#2f8fd8',
  '#56b4e9': '#a5dcfa',
  '#332288': '#9d8cf0',
};

/** Past the list, hues step by the golden angle, so that no two series share a color. */
export function seriesColor(index: number): string {
  return SERIES[index] ?? `hsl(${(index * 137.5) % 360}, 55%, ${index % 2 ? 42 : 66}%)`;
}
