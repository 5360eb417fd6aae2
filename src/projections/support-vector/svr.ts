import { checkKnownOptions } from '../../base/checks.js';
import { forwardProjection, loadForwardModel, type NearestClassOptions } from '../nearest-class.js';
import type { Model, Projection } from '../projection.js';
import { regressBySvr, svrOptionNames, svrSettings, type SvrOptions } from './fit-svr.js';

/** The kind of a model fitted by {@link svr}. */
export const SVR_KIND = 'zeroshot-har/svr@1';

/**
 * The projection of Matsuki et al.: support vector regression from features to meanings, then the
 * nearest class. It needs a space, and takes new activities by name.
 *
 * @example
 * const recognizer = await train(recordings, { space, projection: svr({ C: 10 }) });
 */
export function svr(options: SvrOptions & NearestClassOptions = {}): Projection {
  checkKnownOptions('svr', options, { ...svrOptionNames(), metric: true });
  svrSettings(options);
  return forwardProjection(
    SVR_KIND,
    options,
    async (inputs, targets, context) =>
      (await regressBySvr(inputs, targets, options, context)).regressor,
  );
}

/** Rebuilds a saved model of {@link svr}. */
export function loadSvr(state: unknown): Model {
  return loadForwardModel(SVR_KIND, state);
}
