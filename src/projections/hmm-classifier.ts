import * as v from 'valibot';
import { checkKnownOptions } from '../base/checks.js';
import { subContext } from '../base/context.js';
import { HarError } from '../base/error.js';
import { countSchema, parseState, positiveSchema } from '../base/part.js';
import { learnHmm, learnHmmNow, relativeFloors, type HmmOptions } from '../hmm/fit.js';
import { createTrellis, forward } from '../hmm/forward.js';
import { createHmmScorer } from '../hmm/hmm.js';
import {
  COVARIANCES,
  MAX_STATES,
  resolveShape,
  savedHmmSchema,
  saveHmm,
  SHAPE_OPTIONS,
  TOPOLOGIES,
  type HmmParameters,
  type HmmShape,
} from '../hmm/parameters.js';
import { indicesBelow } from '../numeric/indices.js';
import { sliceRows, type Rows } from '../numeric/rows.js';
import { scoreInBlocks } from './blocks.js';
import { checkExamples, checkWidth } from './checks.js';
import type { Projection, Model, Scores, Candidate } from './projection.js';
import { keepSupport } from './support.js';

export const HMM_CLASSIFIER_KIND = 'zeroshot-har/hmm-classifier@1';

/** As a share of each feature's variance over all activities; other people's data needs the room. */
const FLOOR_SHARE = 0.01;
/** Per activity. More would take longer and hardly move a few Gaussians. */
const MOST_FRAMES = 40_000;
const LEAST_FRAMES_PER_STATE = 25;
const WINDOWS_PER_BLOCK = 256;
const LIMITS = { maxIterations: 30, tolerance: 1e-3 };
/** A frame far outside single precision must not turn the softmax into NaN. */
const LOWEST_LOGIT = -1e30;

interface State {
  /** Frames in a window. */
  frames: number;
  shape: HmmShape;
  floors: number[];
  activities: { name: string; parameters: HmmParameters }[];
}

/**
 * The maximum-likelihood classifier with one HMM per activity. It reads each window as the sequence
 * of frames that {@link frameFeatures} gives. An activity that a user shows gets an HMM of its own
 * from those examples alone. The shape defaults to 5 ergodic states with full covariance.
 *
 * @example
 * const trained = await train(recordings, { features: frameFeatures(), projection: hmmClassifier() });
 */
export function hmmClassifier(options: Partial<HmmShape> = {}): Projection {
  checkKnownOptions('hmmClassifier', options, SHAPE_OPTIONS);
  const { states = 5, covariance = 'full', topology } = options;
  const shape = resolveShape({ states, covariance, topology });
  return {
    addsBy: ['examples'],
    async fit(examples, seen, context) {
      checkExamples(examples, seen);
      const { frames } = examples;
      if (shape.topology === 'left-to-right' && frames < states) {
        throw new HarError(
          'input',
          `A left-to-right HMM of ${states} states needs as many frames in a window, but these ` +
            `features have ${frames}. Use frameFeatures(), a longer window or fewer states.`,
        );
      }
      const floors = relativeFloors(asFrames(examples, frames), FLOOR_SHARE);
      const groups = keepSupport(examples, Math.ceil(MOST_FRAMES / frames));
      const activities: State['activities'] = [];
      for (const [index, { name, features }] of groups.entries()) {
        const part = subContext(context, 'hmm', index, groups.length);
        const settings = settingsFor(features, shape, floors);
        const { parameters } = await learnHmm(asSequences(features, frames), settings, part);
        activities.push({ name, parameters });
      }
      await context.checkpoint('hmm', 1);
      return createModel({ frames, shape, floors, activities });
    },
  };
}

export function loadHmmClassifier(state: unknown): Model {
  const schema = v.pipe(
    v.object({
      frames: countSchema(1),
      shape: v.object({
        states: countSchema(1, MAX_STATES),
        covariance: v.picklist(COVARIANCES),
        topology: v.picklist(TOPOLOGIES),
      }),
      floors: v.array(positiveSchema()),
      activities: v.pipe(
        v.array(v.object({ name: v.string(), parameters: savedHmmSchema() })),
        v.nonEmpty(),
      ),
    }),
    v.check(
      ({ floors, activities }) =>
        activities.every(({ parameters }) => parameters.means[0].length === floors.length),
      'the HMMs differ in width',
    ),
  );
  return createModel(parseState(HMM_CLASSIFIER_KIND, schema, state));
}

function createModel(state: State): Model {
  return {
    kind: HMM_CLASSIFIER_KIND,
    save: () => ({
      ...state,
      activities: state.activities.map((it) => ({ ...it, parameters: saveHmm(it.parameters) })),
    }),
    scorer(candidates) {
      const hmms = candidates.map((each) => createHmmScorer(parametersOf(each, state)));
      const { frames, floors } = state;
      // Each window's log-likelihood per frame; the sum would take frames to be independent.
      const score = (windows: Rows, { logits, novelty }: Required<Scores>): void => {
        const ends = Array.from({ length: windows.rows }, (_, w) => (w + 1) * frames);
        hmms.forEach(({ chain, emissions }, c) => {
          const trellis = createTrellis(emissions(asFrames(windows, frames), ends), chain.states);
          ends.forEach((end, w) => {
            const logit = Math.max(
              LOWEST_LOGIT,
              forward(chain, trellis, end - frames, end) / frames,
            );
            logits.data[w * hmms.length + c] = logit;
            novelty[w] = Math.min(novelty[w], -logit);
          });
        });
      };
      const shape = { candidates: hmms.length, blockRows: WINDOWS_PER_BLOCK };
      return (input) => scoreInBlocks(checkWidth(input, frames * floors.length), shape, score);
    },
  };
}

function parametersOf({ name, shown }: Candidate, state: State): HmmParameters {
  if (shown?.rows) {
    checkWidth(shown, state.frames * state.floors.length);
    const settings = settingsFor(shown, state.shape, state.floors);
    return learnHmmNow(asSequences(shown, state.frames), settings).parameters;
  }
  const trained = state.activities.find((activity) => activity.name === name);
  if (trained) return trained.parameters;
  throw new HarError(
    'unsupported',
    `The HMM classifier has no HMM for ${JSON.stringify(name)}, and cannot make one from a name. ` +
      'Show it a recording with withExamples.',
  );
}

/** Few examples get fewer states, which would otherwise learn single frames by heart. */
function settingsFor({ data }: Rows, shape: HmmShape, floors: number[]): HmmOptions {
  const affordable = Math.ceil(data.length / floors.length / LEAST_FRAMES_PER_STATE);
  return { ...shape, ...LIMITS, states: Math.min(shape.states, affordable), varianceFloor: floors };
}

function asFrames({ rows, columns, data }: Rows, frames: number): Rows {
  return { rows: rows * frames, columns: columns / frames, data };
}

function asSequences(windows: Rows, frames: number): Rows[] {
  return indicesBelow(windows.rows).map((w) => asFrames(sliceRows(windows, w, w + 1), frames));
}
