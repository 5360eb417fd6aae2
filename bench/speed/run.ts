// Times this library against its peers and prints Markdown tables. See README.md in this folder.
//   npm run bench -- [--long] [part of a folder's name] [part of a case's name]
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { numericBackend } from '../../src/numeric/workspace.js';
import type { Benchmark, Case } from './benchmark.js';
import { compare, HEADINGS, OWN_HEADINGS, ownCells, type Line } from './compare.js';
import { runSide } from './side.js';

const { values: flags, positionals } = parseArgs({
  options: { long: { type: 'boolean' } },
  allowPositionals: true,
});
const [folderFilter = '', caseFilter = ''] = positionals;
const here = fileURLToPath(new URL('.', import.meta.url));

async function* runCase(job: Case, home: string, headings: string[]): AsyncGenerator<Line> {
  const folder = mkdtempSync(join(tmpdir(), 'har-bench-'));
  const note = (text: string, fault?: string): Line => ({
    cells: [job.name, ...headings.slice(2).fill(''), text],
    fault,
  });
  try {
    if (job.isLong && !flags.long) return yield note('skipped: needs --long');
    const obstacle = await job.prepare(folder);
    if (typeof obstacle === 'string') return yield note(`skipped: ${obstacle}`);
    const args = [folder, ...(job.args ?? [])];
    const ours = await runSide(job.ours, home, args);
    if (!('seconds' in ours))
      return yield note('failed', 'failed' in ours ? ours.failed : ours.missing);
    if (job.peers.length === 0) yield { cells: ownCells(job, ours) };
    for (const peer of job.peers) {
      yield compare(
        job,
        ours,
        peer,
        'script' in peer ? await runSide(peer, home, args) : undefined,
      );
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function print({ cells, fault }: Line): void {
  console.log(`| ${cells.join(' | ')} |`);
  if (fault === undefined) return;
  console.error(fault);
  process.exitCode = 1;
}

const names = readdirSync(here).filter((name) => existsSync(join(here, name, 'bench.ts')));
let matched = false;
console.log(`${cpus()[0]?.model}, Node ${process.versions.node}, ${numericBackend()} kernels.`);
for (const name of names.filter((each) => each.includes(folderFilter))) {
  const home = join(here, name);
  const { title, cases }: Benchmark = (await import(pathToFileURL(join(home, 'bench.ts')).href))
    .default;
  const chosen = cases.filter((job) => job.name.includes(caseFilter));
  if (chosen.length === 0) continue;
  matched = true;
  console.log(`\n### ${title}\n`);
  const headings = cases.some(({ peers }) => peers.length > 0) ? HEADINGS : OWN_HEADINGS;
  print({ cells: headings });
  print({ cells: headings.map(() => '---') });
  for (const job of chosen) for await (const line of runCase(job, home, headings)) print(line);
}
if (!matched) {
  console.error(`Nothing matches. The benchmarks are: ${names.join(', ')}.`);
  process.exitCode = 1;
}
