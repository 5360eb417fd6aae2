import { basename } from 'node:path';
import type { Command } from 'commander';
import type { JobOptions } from '../../base/context.js';
import { HarError } from '../../base/error.js';
import { evaluate as runProtocol, type EvaluateOptions } from '../../evaluation/evaluate.js';
import { parseProtocol, protocolNames, type Protocol } from '../../evaluation/protocol.js';
import { decodeText } from '../../formats/bytes/text.js';
import { checkReplaceable, writeFileAtomically, type FileKind } from '../../node/atomic-write.js';
import { isDataset, readDataset } from '../../node/datasets/read-dataset.js';
import { readBytes } from '../../node/file-access.js';
import { renderReport } from '../../reports/report.js';
import { loadPretrained } from '../../pretrained/index.js';
import { readLabelledData } from '../../node/labelled-data.js';
import type { Recording } from '../../signal/recording.js';
import { describeEvaluation } from './figures.js';
import {
  addModelFlags,
  checkDetectorFlags,
  refuseFlags,
  spaceChoice,
  spaceFor,
  withMethod,
  type Method,
  type ModelFlags,
} from '../model-options.js';
import { addReadingFlags, readingOptions, type ReadingFlags } from '../reading.js';
import { printResult, withProgress } from '../terminal.js';

interface EvaluateFlags extends ModelFlags, ReadingFlags {
  data: string;
  subject?: string;
  report?: string;
  json?: boolean;
}

const MAX_PROTOCOL_BYTES = 16e6;
const REPORT: FileKind = {
  name: 'a report of evaluate',
  start: /^<!doctype html>\n[^]*"default-src 'none'; style-src 'unsafe-inline'">\n<title>/,
};

/** Declares the `evaluate` command. */
export function declare(command: Command): void {
  command
    .argument('<protocol>', 'a protocol file')
    .requiredOption('--data <folder>', "the dataset's folder")
    .option('--subject <pattern>', "a regular expression that finds the person in a file's name")
    .option('--report <file.html>', 'also write a report with charts')
    .option('--json', 'print JSON');
  addReadingFlags(addModelFlags(command)).action(evaluate);
}

/** Runs a protocol on a dataset and prints its figures. */
async function evaluate(file: string, flags: EvaluateFlags): Promise<void> {
  const protocol = parseProtocol(decodeText(readBytes(file, MAX_PROTOCOL_BYTES)), { source: file });
  const { report, preset, k, seed, subject } = flags;
  if (report !== undefined) await checkReplaceable(report, REPORT);
  const { result, named, people } = await withProgress((reporting) =>
    withMethod(flags, async (method) => {
      const options = await taskOptions(protocol, flags, method);
      const recordings = await readData(protocol, flags, reporting);
      return {
        result: await runProtocol(recordings, protocol, { ...method, ...options, ...reporting }),
        people: new Set(recordings.flatMap(({ subject }) => subject ?? [])).size,
        named: options.space !== undefined,
      };
    }),
  );
  // The report is written first, since a reader that stops early ends the process.
  try {
    if (report === undefined) return;
    const space = named ? basename(spaceChoice(flags)) : undefined;
    const settings = { protocol: basename(file), preset, space, k, subject, people };
    await writeFileAtomically(report, renderReport({ result, protocol, settings, seed }), REPORT);
  } finally {
    await printResult(flags, result, () => describeEvaluation(result, people));
  }
}

async function taskOptions(
  protocol: Protocol,
  flags: EvaluateFlags,
  method: Method,
): Promise<EvaluateOptions> {
  const names = protocolNames(protocol);
  if (protocol.task === 'events') {
    checkDetectorFlags(flags);
    return {};
  }
  const isReady =
    protocol.task === 'pretrained' ||
    (protocol.task === 'open-world' && protocol.declared !== 'trained');
  if (!isReady) return { space: await spaceFor(flags, method, names) };
  if (!protocol.placement) {
    throw new HarError('input', 'The protocol needs a placement, "wrist" or "body".');
  }
  refuseFlags(flags, ['preset', 'space', 'k'], 'a pretrained model');
  return { recognizer: await loadPretrained(protocol.placement) };
}

async function readData(
  protocol: Protocol,
  flags: EvaluateFlags,
  reporting: JobOptions,
): Promise<Recording[]> {
  const activities = protocol.task === 'events' ? protocol.events : protocol.activities;
  if (protocol.dataset !== undefined && isDataset(protocol.dataset)) {
    if (flags.subject !== undefined) {
      throw new HarError(
        'input',
        `--subject does not apply to ${protocol.dataset}, whose people are known.`,
      );
    }
    return readDataset(protocol.dataset, flags.data, { ...reporting, activities });
  }
  return readLabelledData(flags.data, {
    ...readingOptions(flags),
    ...reporting,
    subject: flags.subject,
  });
}
