import * as v from 'valibot';
import { HarError } from '../base/error.js';
import { parseState, positiveSchema } from '../base/part.js';
import { squaredDistancesTo } from '../numeric/product.js';
import { rowAt, selectRows, stackRows, type Rows } from '../numeric/rows.js';
import { checkExamples } from './checks.js';
import type { Model, Projection } from './projection.js';
import { keepSupport, supportOf, supportSchema, supportScorer, type Support } from './support.js';

export const NEAREST_NEIGHBOR_KIND = 'zeroshot-har/nearest-neighbor@1';

const PROBES = 64;

interface State {
  support: Support[];
  /** The typical squared distance from a training row to its nearest other, the unit of logits. */
  spacing: number;
}

/**
 * The baseline that learns nothing: a window gets the activity of the example nearest to it, by
 * Euclidean distance on the features as they are. It keeps every training row; an activity that a
 * user shows is matched against their examples alone.
 *
 * @example
 * const trained = await train(recordings, { features: dctFeatures(), projection: nearestNeighbor() });
 */
export function nearestNeighbor(): Projection {
  if (arguments.length > 0) throw new HarError('input', 'nearestNeighbor takes no options.');
  return {
    addsBy: ['examples'],
    async fit(examples, seen, context) {
      checkExamples(examples, seen);
      await context.checkpoint('neighbors', 0);
      return createModel({ support: keepSupport(examples), spacing: typicalSpacing(examples) });
    },
  };
}

export function loadNearestNeighbor(state: unknown): Model {
  const schema = v.object({ support: supportSchema(), spacing: positiveSchema() });
  return createModel(parseState(NEAREST_NEIGHBOR_KIND, schema, state));
}

function createModel(state: State): Model {
  const { support, spacing } = state;
  return {
    kind: NEAREST_NEIGHBOR_KIND,
    save: () => state,
    scorer(candidates) {
      const sets = candidates.map((candidate) => supportOf(candidate, support));
      return supportScorer(support, sets, squaredDistancesTo(stackRows(sets)), {
        logit: (distances) => -least(distances) / spacing,
        remoteness: (distances) => least(distances) / spacing,
      });
    },
  };
}

function typicalSpacing(examples: Rows): number {
  const count = Math.min(PROBES, examples.rows);
  const probes = Array.from({ length: count }, (_, i) => Math.floor((i * examples.rows) / count));
  const distances = squaredDistancesTo(examples)(selectRows(examples, probes));
  const nearest = probes.map((own, i) => least(rowAt(distances, i).fill(Infinity, own, own + 1)));
  const mean = nearest.reduce((sum, distance) => sum + distance, 0) / count;
  return mean > 0 && mean < Infinity ? mean : 1;
}

function least(values: Float32Array): number {
  let result = Infinity;
  for (let i = 0; i < values.length; i++) if (values[i] < result) result = values[i];
  return result;
}
