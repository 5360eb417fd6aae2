import { HarError } from '../../base/error.js';
import { firstNotFinite } from '../../numeric/vectors.js';
import { decodeText, quote } from '../bytes/text.js';
import type { RecordReader, WordVectorSink } from './sink.js';

const NEWLINE = 10;
const SPACE = 32;

/** Reads word2vec's binary records: a word, a space, little-endian floats and perhaps a line break. */
export function createBinaryReader(
  source: string,
  dimensions: number,
  sink: WordVectorSink,
): RecordReader {
  const vector = new Float32Array(dimensions);
  const vectorBytes = new Uint8Array(vector.buffer);
  let records = 0;
  const fault = (word: string, problem: string): HarError =>
    new HarError('input', `${source}, word ${records + 1} (${quote(word)}): ${problem}`);

  return {
    count: () => records,
    read(bytes, isLast) {
      let start = 0;
      for (; !sink.isFull(); records++) {
        while (bytes[start] === NEWLINE) start++;
        if (start === bytes.length) break;
        const space = bytes.indexOf(SPACE, start);
        const wordEnd = space < 0 ? bytes.length : space;
        const word = decodeText(bytes.subarray(start, wordEnd));
        const found = bytes.subarray(wordEnd + 1, wordEnd + 1 + vectorBytes.length);
        if (found.length < vectorBytes.length) {
          if (!isLast) break;
          throw fault(
            word,
            `expected a vector of ${vectorBytes.length} bytes but found ${found.length}. The file is cut short; get it again.`,
          );
        }
        if (sink.mayWant(word)) {
          vectorBytes.set(found);
          const bad = firstNotFinite(vector);
          if (bad >= 0) throw fault(word, `expected finite numbers but found ${vector[bad]}.`);
          sink.add(word, vector);
        }
        start = wordEnd + 1 + found.length;
      }
      return start;
    },
  };
}
