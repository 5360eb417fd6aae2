import { PHONE } from './drawing/frame.js';
import { element, type Markup } from './drawing/markup.js';
import { DARK, DEEP, GRID, INK, MUTED, PAPER, WASH } from './drawing/palette.js';
import { formatScore } from './drawing/text.js';

/** A headline figure. One that is `null` could not be measured, and is left out. */
export type Figure = { name: string; value: number | null; meaning: string };

/** Draws a chart as SVG, in the pixels that it may take. */
export type Chart = (options: { width?: number }) => string;

/** A table's cell: text, a score, or a score that could not be measured. */
export type Cell = string | number | null;

/** A table whose first column names its rows. */
export type Table = { columns: string[]; rows: Cell[][]; isText?: boolean };

/** Charts and tables under a heading. */
export type Section = [heading: string, ...panels: (Chart | Table)[]];

/** What a report says. */
export interface Findings {
  title: string;
  /** What was done, in a sentence or two. */
  summary: string;
  figures: Figure[];
  sections: (Section | false)[];
}

/** A table with more columns than this does not fit. */
const MOST_COLUMNS = { phone: 5, tablet: 8, page: 13 };

/** Each row as a card, in which every value stands under its column's name. */
const cards = (table: string): string => `
${table} thead{display:none}
${table} tr{display:grid;grid-template-columns:repeat(auto-fill,minmax(96px,1fr));padding:6px}
${table} tr+tr{border-top:1px solid var(--grid)}
${table} tr>*{border:0;padding:3px 8px;text-align:left;align-content:end}
${table} tbody th{grid-column:1/-1;font-weight:600}
${table} td::before{content:attr(data-name);display:block;color:var(--muted);font-size:12px}`;

function styles(): string {
  const colors = { paper: PAPER, ink: INK, muted: MUTED, grid: GRID, wash: WASH, deep: DEEP };
  const theme = (swaps: Record<string, string>): string => {
    const rules = Object.entries(colors).map(([name, it]) => `--${name}:${swaps[it] ?? it}`);
    return `:root{${rules.join(';')}}`;
  };
  const darkCharts = Object.entries(DARK).map(
    ([light, dark]) => `[fill="${light}"]{fill:${dark}}[stroke="${light}"]{stroke:${dark}}`,
  );
  return `
${theme({})}
@media screen and (prefers-color-scheme:dark){html{color-scheme:dark}${theme(DARK)}${darkCharts.join('')}}
body{margin:0;background:var(--wash);color:var(--ink);font:15px/1.5 system-ui,Helvetica,Arial,sans-serif}
main{max-width:1000px;margin:auto;padding:32px 16px 56px}
h1{font-size:28px;line-height:1.2;margin:0}
h1,h2,tbody th,.settings td,td::before{overflow-wrap:anywhere}
section{display:flex;flex-wrap:wrap;gap:12px}
h2{flex:100%;font-size:18px;margin:36px 0 0}
p{color:var(--muted);max-width:75ch;margin:8px 0 20px}
dl{display:grid;grid-template-columns:repeat(auto-fit,minmax(160px,1fr));gap:12px;margin:0}
dl>div,.panel{background:var(--paper);border:1px solid var(--grid);border-radius:10px}
dl>div{padding:14px 16px}
dt{font-weight:600}
dd{margin:0;color:var(--muted);font-size:13px}
dt+dd{color:var(--deep);font-size:32px;font-weight:700;line-height:1.25}
.panel{flex:auto;overflow-x:auto;break-inside:avoid}
.panel:has(table){flex:100%}
svg{display:block;margin:auto;max-width:100%;height:auto}
svg+svg{display:none}
table{border-collapse:collapse;width:100%;font-size:14px;font-variant-numeric:tabular-nums}
th,td{padding:7px 10px;text-align:right;border-top:1px solid var(--grid)}
thead th{border:0;color:var(--muted);font-size:13px;vertical-align:bottom}
tbody th{font-weight:400;min-width:6.2em}
th:first-child,.settings th,.settings td{text-align:left}
.settings th{white-space:nowrap}${cards('.past-page')}
@media (max-width:1020px){${cards('.past-tablet')}}
@media screen and (max-width:760px){
svg{display:none}svg+svg{display:block}
th,td{padding:7px 10px 7px 0}th:first-child{padding-left:10px}thead th{font-size:11px}${cards('.past-phone')}}`;
}

/** A whole HTML document. Its policy forbids scripts and requests, of which it needs none. */
export function page({ title, summary, figures, sections }: Findings): string {
  const headlines = figures.map(({ name, value, meaning }) => {
    const parts = [element('dt', {}, name), element('dd', {}, formatScore(value ?? NaN, 3))];
    return value !== null && element('div', {}, parts, element('dd', {}, meaning));
  });
  const main = element(
    'main',
    {},
    element('h1', {}, title),
    element('p', {}, summary),
    element('dl', {}, headlines),
    sections.map((it) => it && section(it)),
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

/** Each chart is drawn twice, and the page shows the one that fits. */
function section([heading, ...panels]: Section): Markup {
  const drawn = panels.map((panel) => {
    const content =
      'rows' in panel ? table(panel) : { markup: panel({}) + panel({ width: PHONE.width }) };
    return element('div', { class: 'panel' }, content);
  });
  return element('section', {}, element('h2', {}, heading), drawn);
}

function table({ columns, rows, isText }: Table): Markup {
  const show = (cell: Cell): string =>
    typeof cell === 'string' ? cell : formatScore(cell ?? NaN, 3);
  const outgrown = (['page', 'tablet', 'phone'] as const).find(
    (it) => columns.length > MOST_COLUMNS[it],
  );
  const heads = columns.map((name) => element('th', { scope: 'col' }, name));
  const body = rows.map(([name, ...cells]) => {
    const values = cells.map((cell, i) =>
      element('td', { 'data-name': outgrown && columns[i + 1] }, show(cell)),
    );
    return element('tr', {}, element('th', { scope: 'row' }, show(name)), values);
  });
  const parts = [element('thead', {}, element('tr', {}, heads)), element('tbody', {}, body)];
  return element('table', { class: isText ? 'settings' : outgrown && `past-${outgrown}` }, parts);
}
