import { checkInteger, checkKnownOptions, checkPositive, checkRange } from '../../base/checks.js';
import type { FitContext } from '../../base/context.js';
import { HarError } from '../../base/error.js';
import { createLearner, type Network } from '../../numeric/kernels/learner.js';
import { createRandom } from '../../numeric/random.js';
import { checkExamples } from '../checks.js';
import type { Projection, Examples } from '../projection.js';
import { keepSupport } from '../support.js';
import { attend, drawEpoch, largestGroup, peopleOf, type EpisodeGroup } from './episodes.js';
import { createMatchingModel, LEAST_TEMPERATURE } from './model.js';

// The paper gives no batch size.
const EPISODES_PER_BATCH = 500;
const KEPT_PER_ACTIVITY = 40;

/** Options of {@link matchingNetwork}. The defaults are the paper's. */
export interface MatchingNetworkOptions {
  /** The width of the embedding, up to 16,384; rounded up to a multiple of 8. Default 1200. */
  units?: number;
  /** Examples of each activity in a training episode's support set, up to 100. Default 5. */
  shots?: number;
  /** Training episodes per person in each epoch. Default 500. */
  episodesPerPerson?: number;
  /** Passes over the episodes. Default 10. */
  epochs?: number;
  /** Adam's step size. Default 0.001. */
  learningRate?: number;
  /**
   * Divides each cosine before the softmax; at least 0.01. At the default of 1, confidence over
   * nine activities cannot pass 0.48.
   */
  temperature?: number;
}

/**
 * The matching network of Wijekoon et al.: a window gets the activity whose examples it attends to
 * most, by cosine, in an embedding trained on one person's episodes at a time. The support set is
 * the list of candidates, of any length. A trained activity is matched against some of its training
 * windows until a user shows their own.
 *
 * @example
 * const trained = await train(recordings, { features: dctFeatures(), projection: matchingNetwork() });
 * const wider = trained.withExamples('rowing', halfAMinute);
 */
export function matchingNetwork(options: MatchingNetworkOptions = {}): Projection {
  const { units = 1200, shots = 5, episodesPerPerson = 500, epochs = 10 } = options ?? {};
  const { learningRate = 0.001, temperature = 1 } = options ?? {};
  const settings = { units, shots, episodesPerPerson, epochs, learningRate, temperature };
  checkKnownOptions('matchingNetwork', options, settings);
  checkInteger('units', units, 1, 16384);
  checkInteger('shots', shots, 1, 100);
  checkInteger('episodesPerPerson', episodesPerPerson, 1, 1e6);
  checkInteger('epochs', epochs, 1);
  checkPositive('learningRate', learningRate);
  checkRange('temperature', temperature, LEAST_TEMPERATURE);
  return {
    addsBy: ['examples'],
    async fit(examples, seen, context) {
      checkExamples(examples, seen);
      const network = await trainNetwork(examples, settings, context);
      const support = keepSupport(examples, KEPT_PER_ACTIVITY);
      return createMatchingModel({ network, temperature, support });
    },
  };
}

async function trainNetwork(
  examples: Examples,
  settings: Required<MatchingNetworkOptions>,
  context: FitContext,
): Promise<Network> {
  const { units, shots, episodesPerPerson, epochs, learningRate, temperature } = settings;
  const people = peopleOf(examples);
  if (people.length === 0) {
    context.warn(
      'The matching network stays untrained: an episode needs two activities, one of them with two windows.',
    );
  }
  const random = createRandom(context.seed);
  const groupRows = largestGroup(people, shots);
  const perBatch = Math.max(1, Math.round(EPISODES_PER_BATCH / groupRows));
  const shape = { units, groupRows, groups: perBatch };
  const lossOf = (products: Float32Array, { sizes }: EpisodeGroup): number =>
    attend(products, sizes, temperature);
  const learner = createLearner(examples, shape, lossOf, random);
  for (let epoch = 0; epoch < epochs; epoch++) {
    const groups = drawEpoch(people, shots, episodesPerPerson, random);
    for (let first = 0; first < groups.length; first += perBatch) {
      await context.checkpoint('episodes', (epoch + first / groups.length) / epochs);
      const loss = learner.differentiate(groups.slice(first, first + perBatch));
      if (!Number.isFinite(loss)) {
        throw new HarError(
          'input',
          `The matching network overflowed in epoch ${epoch + 1}. Scale the features down, or lower learningRate.`,
        );
      }
      learner.step(learningRate);
    }
  }
  return learner.finish(context);
}
