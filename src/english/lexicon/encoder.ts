import { HarError } from '../../base/error.js';
import { toUnitLength } from '../../numeric/vectors.js';
import { nameWords } from '../../spaces/names.js';
import { suggestSpellings } from '../../spaces/spelling.js';
import {
  findWords,
  hasWords,
  meanVector,
  splitInTwo,
  type WordVectors,
} from '../../spaces/word-vectors.js';

/** Turns short texts into vectors: a sentence encoder, say, in place of word vectors. */
export interface NameEncoder {
  /** Equal only for encoders that give the same vectors. It becomes part of the space's id. */
  readonly id: string;
  /** The vector of a text. All have the same length; their scale does not matter. */
  encode(text: string): ArrayLike<number>;
  /** Awaited with every text before `encode` is asked for it, so that an async model can cache. */
  prepare?(texts: readonly string[]): Promise<void>;
}

/**
 * The mean vector of those words of a text that have one; zeros if none has.
 *
 * @param literal - Words for which no others stand in when they lack a vector.
 */
export function averageWords(vectors: WordVectors, literal?: ReadonlySet<string>): NameEncoder {
  return {
    id: vectors.id,
    encode(text) {
      const known = nameWords(text).flatMap((word) =>
        literal?.has(word) && !hasWords(word, vectors) ? [] : vectorWords(word, vectors),
      );
      if (known.length === 0) return new Float32Array(vectors.vectors.columns);
      return meanVector(findWords(known.join(' '), vectors), vectors);
    },
  };
}

/** The words whose vectors stand for a word: itself, its singular, its halves ("jetski"), or none. */
export function vectorWords(word: string, vectors: WordVectors): string[] {
  const whole = [word, word.replace(/(?<!s|ing)s$/, '')].find((form) => hasWords(form, vectors));
  if (whole) return [whole];
  const halves = splitInTwo(word, vectors, 3);
  const isSlip = halves.length > 0 && suggestSpellings(word, vectors.words, 1).length > 0;
  return isSlip ? [] : halves;
}

/** The sum of the texts' directions, at unit length. */
export function encodeTexts(encoder: NameEncoder, texts: readonly string[]): Float32Array {
  const [sum, ...others] = texts.map((text) => toUnitLength(encodeChecked(encoder, text)));
  for (const other of others) other.forEach((value, i) => (sum[i] += value));
  return toUnitLength(sum);
}

const lengths = new WeakMap<NameEncoder, number>();

function encodeChecked(encoder: NameEncoder, text: string): Float32Array {
  const vector = Float32Array.from(encoder.encode(text) ?? []);
  const expected = lengths.get(encoder) ?? vector.length;
  if (vector.length > 0 && vector.length === expected && vector.every(Number.isFinite)) {
    lengths.set(encoder, expected);
    return vector;
  }
  const finite = vector.filter(Number.isFinite).length;
  throw new HarError(
    'input',
    `The encoder "${encoder.id}" gave ${vector.length} numbers, ${finite} of them finite, for ${JSON.stringify(text)}, where ${expected || 'some'} finite numbers are expected. encode() must return at once: do async work in prepare().`,
  );
}
