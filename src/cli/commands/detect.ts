import type { Command } from 'commander';
import { HarError } from '../../base/error.js';
import { significant } from '../../base/rounding.js';
import { readDetector } from '../../node/model-files.js';
import type { Detection } from '../../events/detector.js';
import type { SampleStream, Unclassified } from '../../signal/index.js';
import { addReadingFlags, type ReadingFlags } from '../reading.js';
import { addOutputFlags, writeRecords, type Column, type OutputFlags } from '../records.js';

const COLUMNS: Column<Detection>[] = [
  { name: 'time', width: 13, decimals: 2, value: ({ time }) => time },
  { name: 'score', width: 8, decimals: 2, value: ({ score }) => score },
  { name: 'label', width: 0, value: ({ label }) => label },
];

/** Declares the `detect` command. */
export function declare(command: Command): void {
  command
    .argument('<file...>', 'recordings')
    .requiredOption('--model <model>', 'a trained detector file');
  addReadingFlags(addOutputFlags(command)).action(detect);
}

/** Streams each file through a saved detector. */
async function detect(
  files: string[],
  flags: { model: string } & ReadingFlags & OutputFlags,
): Promise<void> {
  const detector = await readDetector(flags.model);
  const windowSeconds = Math.min(...detector.kinds.map((kind) => kind.windowSeconds));
  async function* read(
    stream: SampleStream,
    lost: Unclassified[],
  ): AsyncGenerator<readonly Detection[]> {
    const live = detector.live(stream, { onUnclassified: (span) => lost.push(span) });
    let [start, end] = [Infinity, -Infinity];
    for await (const chunk of stream.chunks) {
      start = Math.min(start, chunk.times[0]);
      end = Math.max(end, chunk.times[chunk.times.length - 1]);
      yield live.pushChunk(chunk);
    }
    yield live.end();
    if (end - start < windowSeconds) {
      throw new HarError(
        'input',
        `${stream.source}: too short to find an event in, which takes ${significant(windowSeconds)} s.`,
      );
    }
  }
  await writeRecords(files, flags, { name: 'events', model: detector, columns: COLUMNS, read });
}
