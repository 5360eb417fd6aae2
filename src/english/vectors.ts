import { decodeBase64 } from '../base/base64.js';
import { decodeText } from '../formats/bytes/text.js';
import { createRows } from '../numeric/rows.js';
import { cosine } from '../numeric/vectors.js';
import { indexWordVectors, meanVector, type WordVectors } from '../spaces/word-vectors.js';

const SCALE_UNIT = 2 ** -19;
// The vectors come from web text, in which the words of other languages all lie in one direction,
// even those that an English dictionary also holds.
const FOREIGN_WORDS = 'de la des sur pas est si et es para con lo das mit als'.split(' ');
const LEAST_FOREIGN_COSINE = 0.4;

let loading: Promise<WordVectors> | undefined;

/**
 * The shipped English vectors: about 41,000 lower-case words in 128 dimensions, reduced from those
 * of spaCy's en_core_web_lg. They are loaded on the first call, and later calls share them.
 *
 * @example
 * const vectors = await loadEnglishVectors();
 * vectors.nearest('jogging', 3);
 */
export function loadEnglishVectors(): Promise<WordVectors> {
  loading ??= import('../../assets/english-vectors.js').then(
    (asset) => decodeVectors(decodeBase64(asset.default)),
    (error: unknown) => {
      // In a browser this is a download, which may succeed the next time.
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

/** The layout is written by scripts/english-vectors/build.py. */
function decodeVectors(bytes: Uint8Array<ArrayBuffer>): WordVectors {
  const [rows, columns] = new Uint32Array(bytes.buffer, 8, 2);
  const scales = new Uint16Array(bytes.buffer, 16, rows);
  const codes = new Int8Array(bytes.buffer, 16 + scales.byteLength, rows * columns);
  const words = decodeText(bytes.subarray(codes.byteOffset + codes.length)).split(' ');
  const vectors = createRows(rows, columns);
  const { data } = vectors;
  for (let row = 0, i = 0; row < rows; row++) {
    const scale = scales[row] * SCALE_UNIT;
    for (const end = i + columns; i < end; i++) data[i] = codes[i] * scale;
  }
  const english = indexWordVectors(words, vectors, `english-${decodeText(bytes.subarray(0, 8))}`);
  const foreign = meanVector(FOREIGN_WORDS, english);
  return {
    ...english,
    isForeign: (word) => cosine(meanVector([word], english), foreign) > LEAST_FOREIGN_COSINE,
  };
}
