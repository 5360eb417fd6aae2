import * as v from 'valibot';
import type { FitContext } from '../base/context.js';
import { countSchema, parseState } from '../base/part.js';
import { learnHmm, type HmmOptions } from '../hmm/fit.js';
import { createHmmScorer } from '../hmm/hmm.js';
import { savedHmmSchema, saveHmm, type HmmParameters } from '../hmm/parameters.js';
import { createRows, sliceRows, type Rows } from '../numeric/rows.js';
import { eventRows, spanRows } from './corpus.js';
import { MAX_WINDOW_FRAMES, type EventModel, type Method, type TrainingSet } from './model.js';

export const HMM_EVENTS_KIND = 'zeroshot-har/hmm-events@1';

/** Frames are standardized, so the floor is a share of each feature's variance. */
const LIMITS = { maxIterations: 20, tolerance: 1e-3, varianceFloor: 1e-3 };
const BACKGROUND_FRAMES = 20_000;

interface State {
  length: number;
  events: HmmParameters[];
  background: HmmParameters | null;
}

/**
 * Clarkson et al., section V: one HMM per kind of event, trained on the windows around its labels.
 * A window's score is its Viterbi log-probability, less that under a background HMM if there is one.
 */
export async function fitHmmEvents(
  { frames, spans, kinds, cell: { length, states } }: TrainingSet,
  { backgroundStates, ...shape }: NonNullable<Method['hmm']>,
  context: FitContext,
): Promise<EventModel> {
  const learn = async (centers: number[], options: HmmOptions): Promise<HmmParameters> => {
    const windows = centers.map((center) => windowAround(frames, center, center, length));
    return (await learnHmm(windows, { ...options, ...LIMITS }, context)).parameters;
  };
  const events: HmmParameters[] = [];
  for (const kind of kinds) events.push(await learn(eventRows(spans, kind), { ...shape, states }));
  const everywhere = [...spanRows(spans, Math.ceil(BACKGROUND_FRAMES / length))];
  const background =
    backgroundStates > 0
      ? await learn(everywhere, { states: backgroundStates, covariance: shape.covariance })
      : null;
  return createModel({ length, events, background });
}

export function loadHmmEvents(state: unknown): EventModel {
  const schema = v.pipe(
    v.object({
      length: countSchema(1, MAX_WINDOW_FRAMES),
      events: v.pipe(v.array(savedHmmSchema()), v.nonEmpty()),
      background: v.nullable(savedHmmSchema()),
    }),
    v.check(
      ({ events, background }) =>
        events.every(({ means }) => means[0].length === (background ?? events[0]).means[0].length),
      'the HMMs differ in width',
    ),
  );
  return createModel(parseState(HMM_EVENTS_KIND, schema, state));
}

function createModel({ length, events, background }: State): EventModel {
  const scorers = events.map(createHmmScorer);
  const backgroundScorer = background && createHmmScorer(background);
  return {
    kind: HMM_EVENTS_KIND,
    save: () => ({
      length,
      events: events.map(saveHmm),
      background: background && saveHmm(background),
    }),
    length,
    states: events[0].start.length,
    columns: events[0].means[0].length,
    outputs: events.length,
    score(frames, centers) {
      const result = createRows(centers.length, events.length);
      // Windows that overlap share their emissions; the frames between others are skipped.
      for (let first = 0, end = 1; first < centers.length; first = end++) {
        while (end < centers.length && centers[end] - centers[end - 1] <= length) end++;
        const stretch = windowAround(frames, centers[first], centers[end - 1], length);
        const starts = centers.slice(first, end).map((center) => center - centers[first]);
        const baseline = backgroundScorer?.windowScores(stretch, starts, length);
        scorers.forEach(({ windowScores }, kind) => {
          windowScores(stretch, starts, length).forEach((score, i) => {
            const ratio = score === -Infinity ? score : score - (baseline?.[i] ?? 0);
            result.data[(first + i) * events.length + kind] = ratio;
          });
        });
      }
      return result;
    },
  };
}

/** The frames of all the windows centered from `first` to `last`. */
function windowAround(frames: Rows, first: number, last: number, length: number): Rows {
  const before = length >> 1;
  return sliceRows(frames, first - before, last - before + length);
}
