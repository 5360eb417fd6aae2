import * as v from 'valibot';
import { finiteSchema, floatsSchema, parseState } from '../../base/part.js';
import { dotProductsWith } from '../../numeric/product.js';
import { rowsSchema } from '../../numeric/rows-schema.js';
import { rowAt, stackRows, type Rows } from '../../numeric/rows.js';
import type { Model } from '../projection.js';
import { supportOf, supportSchema, supportScorer, type Support } from '../support.js';

export const MATCHING_NETWORK_KIND = 'zeroshot-har/matching-network@1';

export const LEAST_TEMPERATURE = 0.01;

/** The one embedding that support and target share: dense, ReLU, then batch normalization. */
export interface Network {
  /** One row per unit. */
  weights: Rows;
  biases: Float32Array;
  /** Per unit, the normalization's learned values and its statistics as one gain and one shift. */
  gains: Float32Array;
  shifts: Float32Array;
}

interface State {
  network: Network;
  temperature: number;
  support: Support[];
}

export function createMatchingModel(state: State): Model {
  const { network, temperature, support } = state;
  const embed = createEmbedder(network);
  const embeddedSupport = new Map<Rows, Rows>();
  for (const { features } of support) embeddedSupport.set(features, embed(features));
  return {
    kind: MATCHING_NETWORK_KIND,
    save: () => state,
    scorer(candidates) {
      const sets = candidates
        .map((candidate) => supportOf(candidate, support))
        .map((features) => embeddedSupport.get(features) ?? embed(features));
      const cosinesWith = dotProductsWith(stackRows(sets));
      return supportScorer(support, sets, (block) => cosinesWith(embed(block)), {
        logit: (cosines) => logMeanAttention(cosines, temperature),
        remoteness: (cosines) => 1 - cosines.reduce((a, b) => Math.max(a, b)),
      });
    },
  };
}

export function loadMatchingNetwork(state: unknown): Model {
  const schema = v.pipe(
    v.object({
      network: v.object({
        weights: rowsSchema(),
        biases: floatsSchema(),
        gains: floatsSchema(),
        shifts: floatsSchema(),
      }),
      temperature: v.pipe(finiteSchema(), v.minValue(LEAST_TEMPERATURE)),
      support: supportSchema(),
    }),
    v.check(
      ({ network: { weights, biases, gains, shifts }, support }) =>
        weights.rows > 0 &&
        [biases, gains, shifts].every(({ length }) => length === weights.rows) &&
        weights.columns === support[0].features.columns,
      'its layers do not fit together',
    ),
  );
  return createMatchingModel(parseState(MATCHING_NETWORK_KIND, schema, state));
}

function logMeanAttention(cosines: Float32Array, temperature: number): number {
  let sum = 0;
  for (let i = 0; i < cosines.length; i++) sum += Math.exp(cosines[i] / temperature);
  return Math.log(sum / cosines.length);
}

/** Embeds feature rows at unit length, so that their dot products are cosines. */
export function createEmbedder(network: Network): (features: Rows) => Rows {
  const { weights, biases, gains, shifts } = network;
  const dense = dotProductsWith(weights);
  return (features) => {
    const embedded = dense(features);
    for (let r = 0; r < embedded.rows; r++) {
      const row = rowAt(embedded, r);
      let squares = 0;
      for (let unit = 0; unit < row.length; unit++) {
        const sum = row[unit] + biases[unit];
        // ReLU without a branch, which would be mispredicted half of the time.
        const value = ((sum + Math.abs(sum)) / 2) * gains[unit] + shifts[unit];
        row[unit] = value;
        squares += value * value;
      }
      const inverseLength = squares > 0 ? 1 / Math.sqrt(squares) : 0;
      for (let unit = 0; unit < row.length; unit++) row[unit] *= inverseLength;
    }
    return embedded;
  };
}
