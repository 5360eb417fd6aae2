import { Option, type Command } from 'commander';
import { HarError } from '../../base/error.js';
import { checkReplaceable, writeFileAtomically, type FileKind } from '../../node/atomic-write.js';
import { renderDays } from '../../reports/days-report.js';
import type { DaySummary } from '../../timeline/index.js';
import { addReadingFlags, type ReadingFlags } from '../reading.js';
import { addRecognizerFlags, openRecognizer, type RecognizerFlags } from '../recognizer-flags.js';
import { addOutputFlags, writeRecords, type Column, type OutputFlags } from '../records.js';
import { startSecondThread } from '../second-thread.js';

interface SummarizeFlags extends RecognizerFlags, ReadingFlags, OutputFlags {
  model?: string;
  report?: string;
}

type Day = Omit<DaySummary, 'spans'>;

const PAGE: FileKind = {
  name: 'a report of summarize',
  start: /^<!doctype html>\n[^]*<title>Days</,
};

/** Declares the `summarize` command. */
export function declare(command: Command): void {
  command
    .argument('<file...>', 'recordings')
    .option(
      '--model <model>',
      'a trained model file; by default, the pretrained one for the wrist',
    );
  addOutputFlags(addRecognizerFlags(command)).addOption(
    new Option('--report <file.html>', 'also write a page with a chart of the days').conflicts(
      'skipFinished',
    ),
  );
  addReadingFlags(command).action(summarize);
}

/** Writes one record for each recording and day. `--time-zone` is both the days' and the dates'. */
async function summarize(files: string[], flags: SummarizeFlags): Promise<void> {
  const { report, timeZone } = flags;
  if (report !== undefined) await checkReplaceable(report, PAGE);
  const model = await openRecognizer(
    flags.model,
    flags.model === undefined ? { placement: 'wrist', ...flags } : flags,
  );
  const shared = startSecondThread(model, files);
  const cohort = new Map<string, DaySummary[]>();
  await writeRecords<Day>(files, flags, {
    name: 'days',
    model,
    columns: dayColumns(model.activities),
    async *read(samples) {
      const days = await model.summarize(shared(samples), { timeZone });
      if (days.length === 0) {
        throw new HarError(
          'input',
          `${samples.source}: nothing to summarize in windows of ${model.window.seconds} s.`,
        );
      }
      if (report !== undefined) cohort.set(String(samples.source), days);
      yield days.map((day) => ({ ...day, spans: undefined }));
    },
  });
  if (report !== undefined && cohort.size > 0) {
    await writeFileAtomically(report, renderDays(Object.fromEntries(cohort)), PAGE);
  }
}

function dayColumns(names: readonly string[]): Column<Day>[] {
  const minutes = (name: string, seconds: (day: Day) => number): Column<Day> => ({
    name: `${name} (min)`,
    width: 0,
    decimals: 1,
    value: (day) => seconds(day) / 60,
  });
  return [
    { name: 'date', width: 10, value: ({ date }) => date },
    minutes('worn', (day) => day.wornSeconds),
    minutes('not worn', (day) => day.notWornSeconds),
    minutes('no data', (day) => day.noDataSeconds),
    ...names.map((name, at) => minutes(name, (day) => day.activities[at].seconds)),
    minutes('none fits', (day) => day.noneSeconds),
    { name: 'steps', width: 6, decimals: 0, value: ({ steps }) => steps },
    { name: 'sets', width: 0, decimals: 0, value: ({ sets }) => sets },
    { name: 'ENMO (mg)', width: 0, decimals: 1, value: ({ enmoMg }) => enmoMg },
  ];
}
