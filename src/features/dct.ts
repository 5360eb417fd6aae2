import * as v from 'valibot';
import { checkInteger, checkKnownOptions } from '../base/checks.js';
import { countSchema, parseState } from '../base/part.js';
import { dotProducts } from '../numeric/linear/product.js';
import { createRows, sliceRows, type Rows } from '../numeric/rows.js';
import type { Windows } from '../signal/windows.js';
import type { FeatureExtractor, Features } from './extractor.js';

export const DCT_KIND = 'zeroshot-har/dct@1';

const MOST_COEFFICIENTS = 1024;
const SAMPLES_PER_BLOCK = 2 ** 16;

/** Options of {@link dctFeatures}. */
export interface DctOptions {
  /** How many of the lowest frequencies to keep per channel, up to 1024. Default 60. */
  coefficients?: number;
}

/**
 * The features of Wijekoon et al.: for each channel in turn, the absolute values of its first
 * orthonormal DCT-II coefficients. A window with fewer samples than that keeps all it has.
 *
 * @example
 * const recognizer = await train(recordings, { features: dctFeatures({ coefficients: 40 }) });
 */
export function dctFeatures(options: DctOptions = {}): FeatureExtractor {
  checkKnownOptions('dctFeatures', options, { coefficients: true });
  const { coefficients = 60 } = options;
  checkInteger('coefficients', coefficients, 1, MOST_COEFFICIENTS);
  let basis: Rows | undefined;
  return {
    kind: DCT_KIND,
    save: () => ({ coefficients }),
    extract(windows) {
      const { length } = windows;
      if (basis?.columns !== length) basis = cosineBasis(Math.min(coefficients, length), length);
      return magnitudes(windows, basis);
    },
  };
}

export function loadDct(state: unknown): FeatureExtractor {
  const schema = v.object({ coefficients: countSchema(1, MOST_COEFFICIENTS) });
  return dctFeatures(parseState(DCT_KIND, schema, state));
}

function cosineBasis(count: number, length: number): Rows {
  const basis = createRows(count, length);
  for (let k = 0; k < count; k++) {
    const scale = Math.sqrt((k === 0 ? 1 : 2) / length);
    for (let n = 0; n < length; n++) {
      basis.data[k * length + n] = scale * Math.cos((Math.PI * k * (n + 0.5)) / length);
    }
  }
  return basis;
}

// Few coefficients of a length that is no power of two: a matrix product beats a fast transform.
function magnitudes({ signal, offsets, length }: Windows, basis: Rows): Features {
  const result = createRows(offsets.length, signal.length * basis.rows);
  const perBlock = Math.min(Math.ceil(SAMPLES_PER_BLOCK / length / signal.length), result.rows);
  const block = createRows(perBlock * signal.length, length);
  for (let first = 0; first < result.rows; first += perBlock) {
    let filled = 0;
    for (const offset of offsets.subarray(first, first + perBlock)) {
      for (const channel of signal) {
        block.data.set(channel.subarray(offset, offset + length), length * filled++);
      }
    }
    const { data } = dotProducts(sliceRows(block, 0, filled), basis);
    const start = first * result.columns;
    for (let i = 0; i < data.length; i++) result.data[start + i] = Math.abs(data[i]);
  }
  return { ...result, frames: 1 };
}
