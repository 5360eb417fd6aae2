import { element, type Content, type Markup } from './drawing/markup.js';
import { GRID, INK, MUTED, seriesColor, WASH } from './drawing/palette.js';
import { formatScore } from './drawing/text.js';

/** A headline figure. One that is `null` could not be measured, and is left out. */
export interface Figure {
  name: string;
  value: number | null;
  /** What it means, or what to compare it with. */
  note: string;
}

/** A table's cell: text, a score, or a score that could not be measured. */
export type Cell = string | number | null;

/** What a report says about one kind of evaluation. */
export interface Body {
  title: string;
  /** What was done, in a sentence or two. */
  summary: string;
  figures: Figure[];
  sections: Content[];
}

function styles(): string {
  return `
body{margin:0;background:${WASH};color:${INK};font:15px/1.5 system-ui,Helvetica,Arial,sans-serif}
main{max-width:1000px;margin:auto;padding:32px 16px 56px}
h1{font-size:28px;line-height:1.2;margin:0;overflow-wrap:anywhere}
section{display:flex;flex-wrap:wrap;gap:12px}
h2{flex:100%;font-size:18px;margin:36px 0 0}
p{color:${MUTED};max-width:75ch;margin:8px 0 20px}
dl{display:grid;grid-template-columns:repeat(auto-fit,minmax(180px,1fr));gap:12px;margin:0}
dl>div,.panel{background:#fff;border:1px solid ${GRID};border-radius:10px}
dl>div{padding:14px 18px}
dt{font-weight:600}
dd{margin:0;color:${MUTED};font-size:13px}
dt+dd{color:${seriesColor(0)};font-size:32px;font-weight:700;line-height:1.25}
.panel{flex:auto;overflow-x:auto;break-inside:avoid}
.panel:has(table){flex:100%}
svg{display:block;margin:auto}
@media print,(min-width:700px){svg{max-width:100%;height:auto}}
table{border-collapse:collapse;width:100%;font-size:14px;font-variant-numeric:tabular-nums}
th,td{padding:7px 16px;text-align:right;border-top:1px solid ${GRID}}
thead th{border:0;color:${MUTED};vertical-align:bottom}
tbody th{font-weight:400}
th:first-child,.settings th,.settings td{text-align:left}
.settings td{overflow-wrap:anywhere}`;
}

/** A whole HTML document. Its policy forbids scripts and requests, of which it needs none. */
export function page({ title, summary, figures, sections }: Body): string {
  const cards = figures.map(
    ({ name, value, note }) =>
      value !== null &&
      element(
        'div',
        {},
        element('dt', {}, name),
        element('dd', {}, formatScore(value, 3)),
        element('dd', {}, note),
      ),
  );
  const main = element(
    'main',
    {},
    element('h1', {}, title),
    element('p', {}, summary),
    element('dl', {}, cards),
    sections,
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
${element('title', {}, title).markup}
<style>${styles()}</style>
</head>
<body>${main.markup}</body>
</html>
`;
}

/** Charts and tables under a heading. A string is a chart's SVG. */
export function section(heading: string, ...panels: (string | Markup)[]): Markup {
  const drawn = panels.map((panel) =>
    element('div', { class: 'panel' }, typeof panel === 'string' ? { markup: panel } : panel),
  );
  return element('section', {}, element('h2', {}, heading), drawn);
}

/** A table whose first column names its rows. */
export function table(
  columns: readonly string[],
  rows: readonly Cell[][],
  className?: string,
): Markup {
  const show = (cell: Cell): string =>
    typeof cell === 'string' ? cell : formatScore(cell ?? NaN, 3);
  return element(
    'table',
    { class: className },
    element(
      'thead',
      {},
      element(
        'tr',
        {},
        columns.map((name) => element('th', { scope: 'col' }, name)),
      ),
    ),
    element(
      'tbody',
      {},
      rows.map(([name, ...cells]) =>
        element(
          'tr',
          {},
          element('th', { scope: 'row' }, show(name)),
          cells.map((cell) => element('td', {}, show(cell))),
        ),
      ),
    ),
  );
}

export function guessingNote(level: number): string {
  return `Guessing gives ${formatScore(level, 3)}.`;
}
