import * as v from 'valibot';
import { HarError } from '../base/error.js';
import { parseState, positiveSchema } from '../base/part.js';
import { squaredDistancesTo } from '../numeric/linear/product.js';
import { rowAt, selectRows, stackRows, type Rows } from '../numeric/rows.js';
import { sumOf } from '../numeric/vectors.js';
import { checkExamples } from './checks.js';
import type { Projection, Model } from './projection.js';
import {
  byNearest,
  keepSupport,
  pooledScorer,
  supportOf,
  supportSchema,
  type Support,
} from './support.js';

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
      const distances = squaredDistancesTo(stackRows(sets));
      return pooledScorer(support[0].features.columns, sets, distances, byNearest(spacing));
    },
  };
}

function typicalSpacing(examples: Rows): number {
  const count = Math.min(PROBES, examples.rows);
  const probes = Array.from({ length: count }, (_, i) => Math.floor((i * examples.rows) / count));
  const distances = squaredDistancesTo(examples)(selectRows(examples, probes));
  const nearest = (own: number, i: number): number =>
    rowAt(distances, i).reduce(
      (least, it, j) => (j === own ? least : Math.min(least, it)),
      Infinity,
    );
  const mean = sumOf(probes, nearest) / count;
  return mean > 0 && mean < Infinity ? mean : 1;
}
