// Prints the accuracy tables as Markdown:
// HAR_DATA=<datasets> [HAR_CACHE=<folder>] npm run bench:accuracy -- [table...] [dataset...]
import { shortClips, suggestions } from './clips.js';
import { TITLES } from './datasets.js';
import { openWorld } from './open-world.js';
import { pretrained } from './pretrained.js';
import type { Table } from './table.js';

const inFile = (name: string) => async (): Promise<Table[]> =>
  (await import(`./${name}.js`)).default();

const TABLES: Record<string, () => Promise<Table[]>> = {
  'open-world-taught': () => openWorld('taught'),
  'open-world-named': () => openWorld('named'),
  'open-world-trained': () => openWorld('trained'),
  'free-living': inFile('free-living'),
  pretrained: () => pretrained(),
  'pretrained-slow': () => pretrained({ rateHz: 12.5 }),
  'pretrained-no-upright': () => pretrained({ withoutUpright: true }),
  'simulated-names': inFile('simulated-names'),
  'short-clips': shortClips,
  suggestions,
  trained: inFile('trained'),
  minirocket: inFile('minirocket'),
  'zero-shot': inFile('zero-shot'),
  ablation: inFile('ablation'),
  adaptation: inFile('adaptation'),
  advice: inFile('advice'),
  lexicon: inFile('lexicon'),
  supervised: inFile('supervised'),
  models: inFile('models'),
  'few-shot': inFile('few-shot'),
  events: inFile('events'),
  smoothing: inFile('smoothing'),
  timelines: inFile('timelines'),
  turned: inFile('turned'),
  constants: inFile('constants'),
  counting: inFile('counting'),
};
const WITHOUT_DATA = ['lexicon'];

function markdown({ title, columns, rows, notes = [] }: Table): string {
  const text = (cell?: string | number): string =>
    typeof cell === 'number' ? cell.toFixed(3) : (cell ?? '');
  const cells = [columns, ...rows].map((row) => columns.map((_, c) => text(row[c])));
  const widths = columns.map((_, c) => Math.max(3, ...cells.map((row) => row[c].length)));
  cells.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  const lines = cells.map(
    (row) => `| ${row.map((cell, c) => cell.padEnd(widths[c])).join(' | ')} |`,
  );
  return [`## ${title}`, lines.join('\n'), ...notes].join('\n\n');
}

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

const asked = process.argv.slice(2).filter((name) => !(name in TITLES));
const names = asked.length > 0 ? asked : Object.keys(TABLES);
for (const name of names) {
  if (!(name in TABLES)) {
    const [tables, datasets] = [TABLES, TITLES].map((it) => Object.keys(it).join(', '));
    fail(`There is no "${name}". The tables are ${tables}; the datasets are ${datasets}.`);
  }
  if (!process.env.HAR_DATA && !WITHOUT_DATA.includes(name)) {
    fail('Set HAR_DATA to the folder of hasc, selfback, dsads, wisdm2019, hapt and test-only.');
  }
}
for (const name of names) {
  for (const table of await TABLES[name]()) console.log(`${markdown(table)}\n`);
}
