import type { FitContext } from '../../base/context.js';
import { HarError } from '../../base/error.js';
import type { Rows } from '../../numeric/rows.js';
import { MAX_LINE_BYTES, megabytes } from '../bytes/limits.js';
import { createBinaryReader } from './binary.js';
import { detectLayout, HEAD_BYTES } from './layout.js';
import { createSink, type RecordReader, type WordSelection } from './sink.js';
import { createTextReader } from './text.js';

const NEWLINE = 10;

/** Reads the unpacked bytes of a word-vector file, holding one block of them at a time. */
export async function scanWordVectors(
  chunks: AsyncIterable<Uint8Array>,
  source: string,
  selection: WordSelection,
  context: FitContext,
): Promise<{ words: string[]; vectors: Rows }> {
  const sink = createSink(source, selection, context.warn);
  const buffer = new Uint8Array(MAX_LINE_BYTES + HEAD_BYTES + 1);
  let held = 0;
  let file: { reader: RecordReader; isBinary: boolean; declared?: number } | undefined;

  const open = (): NonNullable<typeof file> => {
    const layout = detectLayout(buffer.subarray(0, held), source);
    const { isBinary, dimensions, headerBytes } = layout;
    const firstLine = 1 + buffer.subarray(0, headerBytes).filter((byte) => byte === NEWLINE).length;
    drop(headerBytes);
    sink.expect(layout.declared ?? 0);
    const reader = isBinary
      ? createBinaryReader(source, dimensions, sink)
      : createTextReader(source, dimensions, firstLine, sink);
    return { ...layout, reader };
  };
  const drop = (count: number): void => {
    buffer.copyWithin(0, count, held);
    held -= count;
  };

  // Blocks have one size whatever the chunks' sizes, so that chunking never changes the result.
  let due = HEAD_BYTES;
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length;) {
      const piece = chunk.subarray(at, at + due - held);
      buffer.set(piece, held);
      at += piece.length;
      if ((held += piece.length) < due) continue;
      const { reader, declared = Infinity } = (file ??= open());
      drop(reader.read(buffer.subarray(0, held), false));
      if (sink.isFull()) return sink.finish();
      if (held > MAX_LINE_BYTES) throw tooLong(source, reader.count());
      due = held + HEAD_BYTES;
      await context.checkpoint('word vectors', Math.min(reader.count() / (declared + 1), 0.99));
    }
  }

  const { reader, isBinary, declared = 0 } = (file ??= open());
  if (!isBinary) buffer[held++] = NEWLINE;
  reader.read(buffer.subarray(0, held), true);
  if (!sink.isFull() && reader.count() < declared) throw cutShort(source, declared, reader.count());
  return sink.finish();
}

function tooLong(source: string, records: number): HarError {
  return new HarError(
    'limit',
    `${source}, word ${records + 1}: a word and its vector may take at most ${megabytes(MAX_LINE_BYTES)}.`,
  );
}

function cutShort(source: string, declared: number, found: number): HarError {
  return new HarError(
    'input',
    `${source}: the header promises ${declared} words but the file ends after ${found}. Get the whole file, or pass { limit: ${found} } to use this part.`,
  );
}
