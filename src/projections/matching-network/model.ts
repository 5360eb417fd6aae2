import * as v from 'valibot';
import { finiteSchema, floatsSchema, parseState } from '../../base/part.js';
import type { Network } from '../../numeric/kernels/learner.js';
import { dotProductsWith } from '../../numeric/linear/product.js';
import { rowsSchema } from '../../numeric/rows-schema.js';
import { rowAt, stackRows, type Rows } from '../../numeric/rows.js';
import { toUnitLength } from '../../numeric/vectors.js';
import type { Model } from '../projection.js';
import { pooledScorer, supportOf, supportSchema, type Support } from '../support.js';

export const MATCHING_NETWORK_KIND = 'zeroshot-har/matching-network@1';

export const LEAST_TEMPERATURE = 0.01;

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
      const compare = (block: Rows): Rows => cosinesWith(embed(block));
      return pooledScorer(network.weights.columns, sets, compare, (cosines, from, to) => {
        let [attention, nearest] = [0, -Infinity];
        for (let i = from; i < to; i++) {
          attention += Math.exp(cosines[i] / temperature);
          nearest = Math.max(nearest, cosines[i]);
        }
        return { logit: Math.log(attention / (to - from)), remoteness: 1 - nearest };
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

/** Embeds feature rows at unit length, so that their dot products are cosines. */
export function createEmbedder(network: Network): (features: Rows) => Rows {
  const { weights, biases, gains, shifts } = network;
  const dense = dotProductsWith(weights);
  return (features) => {
    const embedded = dense(features);
    for (let r = 0; r < embedded.rows; r++) {
      const row = rowAt(embedded, r);
      for (let unit = 0; unit < row.length; unit++) {
        const sum = row[unit] + biases[unit];
        // ReLU without a branch, which would be mispredicted half of the time.
        row[unit] = ((sum + Math.abs(sum)) / 2) * gains[unit] + shifts[unit];
      }
      toUnitLength(row);
    }
    return embedded;
  };
}
