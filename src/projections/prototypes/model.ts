import { HarError } from '../../base/error.js';
import { spreadOver } from '../../numeric/indices.js';
import { squaredDistances } from '../../numeric/linear/product.js';
import { columnMeans, rowAt, selectRows, toRows, type Rows } from '../../numeric/rows.js';
import { argMax, softmax } from '../../numeric/softmax.js';
import { scoreInBlocks } from '../blocks.js';
import type { Candidate, Model, Scorer } from '../projection.js';
import { adaptationShifts } from './adaptation.js';
import type { Calibration } from './calibration.js';
import { coverageGains, coverageOf } from './coverage.js';
import { CUES, measurer } from './cues.js';
import type { Population } from './population.js';
import { createPredictive, type Prototype } from './predictive.js';
import { pointsUnder, type Standardization } from './standardization.js';

export const PROTOTYPES_KIND = 'zeroshot-har/prototypes@2';

/** Shown recordings are cut into windows that overlap by three quarters. */
export const SHOWN_OVERLAP = 4;

/** All that a fitted prototype model holds. */
export interface PrototypeState {
  standardization: Standardization;
  population: Population;
  calibration: Calibration;
  /** How far adapting to a wearer has moved some candidates' means. */
  shifts: { name: string; site: number; shift: Float32Array }[];
}

const ROWS_PER_BLOCK = 512;
const MOST_UNLABELLED = 20_000;

/** The model that a state describes. */
export function createPrototypeModel(state: PrototypeState): Model {
  const { calibration, shifts } = state;
  const pointsOf = pointsUnder(state.standardization);
  const predictive = createPredictive(state.population);
  // Adding one activity binds them all again, and a prototype takes up to milliseconds.
  const known = new WeakMap<object, { candidate: Candidate; prototypes: Prototype[] }>();

  function unadapted(candidate: Candidate): Prototype[] {
    const { name, meaning, shown } = candidate;
    const key = shown ?? meaning ?? candidate;
    const last = known.get(key);
    if (last?.candidate.name === name && last.candidate.meaning === meaning) return last.prototypes;
    const prototypes = shown?.rows
      ? [predictive.shown(candidate, pointsOf(shown), SHOWN_OVERLAP)]
      : predictive.expected(candidate);
    known.set(key, { candidate, prototypes });
    return prototypes;
  }

  function prototypesOf(candidate: Candidate): Prototype[] {
    return unadapted(candidate).map((prototype, site) => {
      const { shift } = shifts.find((it) => it.name === candidate.name && it.site === site) ?? {};
      if (!shift || prototype.kind === 'shown') return prototype;
      return { ...prototype, mean: prototype.mean.map((value, i) => value + shift[i]) };
    });
  }

  function scorerOf(candidates: readonly Candidate[], groups: Prototype[][]): Scorer {
    if (groups.length === 0) throw new HarError('input', 'There are no candidates to score.');
    const coverage = coverageOf(candidates, state.population);
    const measure = measurer(predictive, groups, calibration.weights);
    const kinds = groups.map(([{ kind }]) => kind);
    const weights = Float64Array.from(
      kinds.flatMap((kind) => CUES.map((cue) => calibration.weights[kind][cue] ?? 0)),
    );
    const chance = 1 / predictive.means.rows;
    const shape = { candidates: groups.length, blockRows: ROWS_PER_BLOCK };
    return (input) =>
      scoreInBlocks(input, shape, (block, { logits, novelty }) => {
        const { data, shareOf } = measure(pointsOf(block));
        weigh(data, weights, logits.data);
        for (let w = 0; w < block.rows; w++) {
          const logOdds = rowAt(logits, w);
          if (coverage.length > 0) {
            const predicted = (c: number): number =>
              chance * Math.exp(-data[(w * kinds.length + c) * CUES.length]);
            coverageGains(kinds.length, coverage, predicted, (a) => shareOf(w, a), chance).forEach(
              (gain, c) => (logOdds[c] -= gain * (calibration.weights.named.margin ?? 0)),
            );
          }
          const best = argMax(logOdds);
          novelty[w] = calibration.limits[kinds[best]] - logOdds[best];
        }
      });
  }

  return {
    kind: PROTOTYPES_KIND,
    save: () => state,
    noveltyLimit: 0,
    givesLogOdds: true,
    scorer: (candidates) => scorerOf(candidates, candidates.map(prototypesOf)),
    adapt(unlabelled, candidates) {
      if (unlabelled.rows === 0) throw new HarError('input', 'There are no windows to adapt to.');
      const groups = candidates.map(unadapted);
      const all = {
        ...unlabelled,
        ...selectRows(unlabelled, spreadOver(unlabelled.rows, MOST_UNLABELLED)),
      };
      const { novelty = [] } = scorerOf(candidates, groups)(all);
      const declared = [...novelty.keys()].filter((w) => novelty[w] <= 0);
      const windows = pointsOf(selectRows(all, declared)).coordinates;
      const means = toRows(groups.flat().map(({ mean }) => mean));
      const moved = windows.rows > 0 ? adaptationShifts(windows, means, predictive) : undefined;
      const places = candidates.flatMap(({ name }, c) =>
        groups[c].map((_, site) => ({ name, site })),
      );
      const shifts = moved ? places.map((place, p) => ({ ...place, shift: rowAt(moved, p) })) : [];
      return createPrototypeModel({ ...state, shifts });
    },
    outlook(candidates) {
      const centers = candidates.map((it) =>
        columnMeans(toRows(prototypesOf(it).map(({ mean }) => mean))),
      );
      return { confusion: expectedConfusion(predictive.wide().whiten(toRows(centers))) };
    },
  };
}

/** Adds up each row of cues, by `weights` that repeat from window to window. */
function weigh(cues: Float32Array, weights: Float64Array, logOdds: Float32Array): void {
  for (let pair = 0, at = 0; pair < logOdds.length; pair++) {
    const first = at % weights.length;
    for (let c = 0; c < CUES.length; c++) logOdds[pair] += weights[first + c] * cues[at++];
  }
}

/** The odds of confusing two candidates fall with the distance between their whitened means. */
function expectedConfusion(means: Rows): Rows {
  const distances = squaredDistances(means, means);
  return toRows(
    Array.from({ length: means.rows }, (_, own) =>
      softmax(rowAt(distances, own).map((distance) => -Math.sqrt(distance))),
    ),
  );
}
