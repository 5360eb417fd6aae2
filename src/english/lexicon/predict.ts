import { cholesky } from '../../numeric/linear/cholesky.js';
import { dotProducts } from '../../numeric/linear/product.js';
import { columnMeans, selectRows, toRows, type Rows } from '../../numeric/rows.js';
import { toUnitLength } from '../../numeric/vectors.js';
import { blend, rateEach, type Attributes } from './attributes.js';
import { encodeTexts, type NameEncoder } from './encoder.js';
import type { Entry } from './entries.js';

/** Ratings predicted for a text, and the entries that they lean on most. */
export interface Predicted {
  /** The ratings. */
  attributes: Attributes;
  /** The entries whose names are most like the text, nearest first. */
  neighbors: Entry[];
}

/** Predicts a text's ratings; `leftOut` is for measuring how well. */
export type Predictor = (text: string, leftOut?: Entry) => Predicted;

// Chosen by leaving entries out; see bench/accuracy/lexicon.ts.
const NEIGHBORS = 64;
const SHARPNESS = 3;
const RIDGE = 0.07;

/**
 * Kernel ridge regression from text vectors to ratings. It is fitted for each text, on the nearest
 * names alone: nearly as exact as one fit on all names, which would take seconds.
 */
export function createPredictor(entries: readonly Entry[], encoder: NameEncoder): Predictor {
  const encoded = entries
    .flatMap((entry) =>
      entry.names.map((name) => ({ entry, vector: encodeTexts(encoder, [name]) })),
    )
    .filter(({ vector }) => vector.some(Boolean));
  const mean = blend(entries.map(({ attributes }) => attributes));
  // What all names of activities share says nothing about any of them.
  const center = columnMeans(toRows(encoded.map(({ vector }) => vector)));
  const direction = (vector: Float32Array): Float32Array =>
    toUnitLength(vector.map((value, i) => value - center[i]));
  const names = toRows(encoded.map(({ vector }) => direction(vector)));
  return (text, leftOut) => {
    const query = toRows([direction(encodeTexts(encoder, [text]))]);
    const { data: similarity } = dotProducts(query, names);
    const nearest = [...encoded.keys()]
      .filter((i) => encoded[i].entry !== leftOut)
      .sort((a, b) => similarity[b] - similarity[a])
      .slice(0, NEIGHBORS);
    const rows = selectRows(names, nearest);
    const { data: weights } = cholesky(kernel(rows, rows), RIDGE).solve(kernel(query, rows));
    const neighbors = nearest.map((i) => encoded[i].entry);
    const attributes = rateEach((name) =>
      neighbors.reduce(
        (sum, { attributes }, i) => sum + weights[i] * (attributes[name] - mean[name]),
        mean[name],
      ),
    );
    return { attributes, neighbors: [...new Set(neighbors)] };
  };
}

/** The Gaussian kernel of unit vectors. */
function kernel(a: Rows, b: Rows): Rows {
  const cosines = dotProducts(a, b);
  return { ...cosines, data: cosines.data.map((cosine) => Math.exp(SHARPNESS * (cosine - 1))) };
}
