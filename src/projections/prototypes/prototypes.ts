import { checkKnownOptions, type OptionNames } from '../../base/checks.js';
import type { FitContext } from '../../base/context.js';
import { groupIndices } from '../../numeric/indices.js';
import { checkExamples } from '../checks.js';
import type { Candidate, Examples, Projection } from '../projection.js';
import { calibrate } from './calibration.js';
import { createPrototypeModel, SHOWN_OVERLAP } from './model.js';
import { fitPopulation, groupPeople, type Sample } from './population.js';
import { fitStandardization, pointsUnder, type Standardization } from './standardization.js';

/** Settings of {@link prototypes}. */
export interface PrototypeOptions {
  /**
   * Makes a model for other devices and activities than those of its recordings, as the pretrained
   * ones are. The trained activities are then only the background, and every candidate is known by
   * its meaning or by examples. Default `false`.
   */
  transfer?: boolean;
}

const OPTIONS: OptionNames<PrototypeOptions> = { transfer: true };

/**
 * The default model. It asks of every candidate, "is this window that activity, or something
 * else?", and answers with a log-odds. A trained activity is the mean of its windows, a named one
 * a mean that Gaussian processes predict from its meaning, and a shown one the posterior of the
 * wearer's own mean. The odds are calibrated on held-out training people and activities.
 *
 * @example
 * const recognizer = await train(recordings, { space, projection: prototypes() });
 */
export function prototypes(options: PrototypeOptions = {}): Projection {
  checkKnownOptions('prototypes', options, OPTIONS);
  return {
    addsBy: ['name', 'examples'],
    shownOverlap: SHOWN_OVERLAP,
    transfer: options.transfer,
    async fit(examples, seen, context) {
      await context.checkpoint('fitting', 0);
      const { sample, standardization } = prepareSample(examples, seen, options, context);
      await context.checkpoint('fitting', 0.5);
      const population = fitPopulation(
        sample,
        sample.groups.flatMap(({ summaries }) => summaries),
      );
      const calibration = await calibrate(sample, context);
      return createPrototypeModel({ standardization, population, calibration, shifts: [] });
    },
  };
}

/** Checks and standardizes the examples. */
export function prepareSample(
  examples: Examples,
  seen: readonly Candidate[],
  { transfer = false }: PrototypeOptions,
  { seed }: FitContext,
): { sample: Sample; standardization: Standardization } {
  const activities = checkExamples(examples, seen);
  const { standardization, standardized, details } = fitStandardization(examples, seed);
  const sites = new Int32Array(examples.rows);
  groupIndices(sites.keys(), (row) => examples.sites?.[row] ?? '').forEach((rows, site) => {
    for (const row of rows) sites[row] = site;
  });
  const sample = {
    standardized,
    details,
    points: pointsUnder(standardization)(examples, standardized),
    basis: standardization.basis,
    aspects: examples.aspects?.filter((_, c) => !standardization.poseColumns.includes(c)),
    seen,
    activities,
    subjects: examples.subjects,
    sites,
    transfer,
  };
  return { sample: { ...sample, groups: groupPeople(sample) }, standardization };
}
