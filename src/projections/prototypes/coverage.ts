// A name covers the background activities that it means, which then count for it and not against it.
import { squaredDistances } from '../../numeric/linear/product.js';
import { rowAt, stackRows, toRows, type Rows } from '../../numeric/rows.js';
import type { Candidate } from '../projection.js';
import type { Population } from './population.js';

/** For each candidate that is known by name, the background activities that it covers. */
export type Coverage = { candidate: number; activities: number[] }[];

/** The share of the background that is left however much is declared: no list holds everything. */
const LEAST_REST = 1e-3;

/**
 * Gives each background activity to the candidate whose meaning is nearest, if that one is known by
 * name and means it, itself or as one of its kinds. Only a transfer model has a background.
 */
export function coverageOf(
  candidates: readonly Candidate[],
  { regression, transfer }: Pick<Population, 'regression' | 'transfer'>,
): Coverage {
  const columns = regression?.emphases.columns;
  if (!transfer || !columns) return [];
  const attributesOf = (all: Rows): Rows =>
    toRows(Array.from({ length: all.rows }, (_, r) => rowAt(all, r).subarray(0, columns)));
  const background = attributesOf(regression.meanings);
  const nearest = new Float32Array(background.rows).fill(Infinity);
  const owners = new Int32Array(background.rows).fill(-1);
  candidates.forEach(({ meaning }, c) => {
    if (meaning?.attributeColumns !== columns) return;
    const kinds = meaning.kinds?.columns === columns ? [meaning.kinds] : [];
    const senses = stackRows([attributesOf(meaning.vectors), ...kinds]);
    const { data } = squaredDistances(background, senses);
    for (let a = 0; a < background.rows; a++) {
      const distances = data.subarray(a * senses.rows, (a + 1) * senses.rows);
      if (distances[0] >= nearest[a]) continue;
      nearest[a] = distances[0];
      owners[a] = Math.min(...distances) < transfer.sameMeaning ** 2 ? c : -1;
    }
  });
  return candidates.flatMap(({ shown }, candidate) =>
    shown?.rows
      ? []
      : { candidate, activities: [...owners.keys()].filter((a) => owners[a] === candidate) },
  );
}

/**
 * What coverage adds to each candidate's log-likelihood ratio for one window. A name becomes an even
 * mixture of its predicted density and those that it covers, so that a general one does not swallow
 * its neighbors. All candidates then gain alike: "something else" has lost the covered activities,
 * and the names are together as probable as all of those. That prior fades where they explain the
 * window worse than an average activity does, so that a general name takes nothing by its size alone.
 *
 * @param predicted A named candidate's predicted density, as a share of the background's sum.
 * @param shareOf The same for a background activity.
 * @param chance The mean of those shares.
 */
export function coverageGains(
  candidates: number,
  coverage: Coverage,
  predicted: (candidate: number) => number,
  shareOf: (activity: number) => number,
  chance: number,
): Float64Array {
  let [rest, together, evenly] = [1, 0, 0];
  const gains = new Float64Array(candidates);
  for (const { candidate, activities } of coverage) {
    const own = predicted(candidate);
    const covered = activities.reduce((sum, a) => sum + shareOf(a), 0);
    const mixture = (own + covered) / (1 + activities.length);
    gains[candidate] = Math.log(mixture / own);
    rest -= covered;
    together += own + covered;
    evenly += mixture;
  }
  const prior = Math.max(1, (together / evenly) * Math.min(1, evenly / chance) ** 2);
  const shared = Math.log(prior / Math.max(LEAST_REST, rest));
  return gains.map((gain) => gain + shared);
}
