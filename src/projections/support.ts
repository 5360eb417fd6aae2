import * as v from 'valibot';
import { HarError } from '../base/error.js';
import { groupIndices, spreadOver } from '../numeric/indices.js';
import { rowsSchema } from '../numeric/rows-schema.js';
import { selectRows, type Rows } from '../numeric/rows.js';
import { scoreInBlocks } from './blocks.js';
import { checkWidth } from './checks.js';
import type { Examples, Candidate, Scorer } from './projection.js';

const ROWS_PER_BLOCK = 256;

/** The training rows that stand for one activity until a user shows their own. */
export interface Support {
  name: string;
  features: Rows;
}

/** At most `most` rows of each activity, spread evenly over its examples and so over the people. */
export function keepSupport(examples: Examples, most = Infinity): Support[] {
  const { labels } = examples;
  return groupIndices(labels.keys(), (row) => labels[row]).map((rows) => {
    const kept = spreadOver(rows.length, most).map((i) => rows[i]);
    return { name: labels[rows[0]], features: selectRows(examples, kept) };
  });
}

/** The rows to match a candidate against: those shown, or else those kept from training. */
export function supportOf({ name, shown }: Candidate, kept: readonly Support[]): Rows {
  const features = shown?.rows ? shown : kept.find((support) => support.name === name)?.features;
  if (!features) {
    throw new HarError(
      'unsupported',
      `This model was not trained on ${JSON.stringify(name)} and learns activities by examples only. ` +
        'Show it a recording with withExamples.',
    );
  }
  checkWidth(features, kept[0].features.columns);
  return features;
}

/**
 * How a window's comparisons with one candidate's rows become that candidate's figures. The window's
 * novelty is the least remoteness of any candidate.
 */
type Pooling = (values: Float32Array, from: number, to: number) => Pooled;
type Pooled = Record<'logit' | 'remoteness', number>;

/** Scores rows of some `width` by `compare`, which gives one column per row of the stacked `sets`. */
export function pooledScorer(
  width: number,
  sets: readonly Rows[],
  compare: (block: Rows) => Rows,
  pool: Pooling,
): Scorer {
  return (input) => {
    const shape = { candidates: sets.length, blockRows: ROWS_PER_BLOCK };
    return scoreInBlocks(checkWidth(input, width), shape, (block, { logits, novelty }) => {
      const { data } = compare(block);
      for (let row = 0, start = 0; row < block.rows; row++) {
        for (let c = 0; c < sets.length; c++) {
          const { logit, remoteness } = pool(data, start, (start += sets[c].rows));
          logits.data[row * sets.length + c] = logit;
          novelty[row] = Math.min(novelty[row], remoteness);
        }
      }
    });
  };
}

/** A candidate is as far as the nearest of its rows, and each `unit` of that costs it one logit. */
export function byNearest(unit: number): Pooling {
  return (distances, from, to) => {
    let least = Infinity;
    for (let i = from; i < to; i++) if (distances[i] < least) least = distances[i];
    return { logit: -least / unit, remoteness: least / unit };
  };
}

/** The schema of saved support. */
export function supportSchema(): v.GenericSchema<Support[]> {
  return v.pipe(
    v.array(v.object({ name: v.string(), features: rowsSchema() })),
    v.nonEmpty(),
    v.check(
      (all) =>
        all.every(
          ({ features }) => features.rows > 0 && features.columns === all[0].features.columns,
        ),
      'the kept examples are misshapen',
    ),
  );
}
