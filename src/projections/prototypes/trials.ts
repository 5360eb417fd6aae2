// Refits without some people and some activities, in turn, and poses their windows as choices.
import type { FitContext } from '../../base/context.js';
import { sample as draw } from '../../metrics/splits.js';
import { groupIndices, spreadOver } from '../../numeric/indices.js';
import { createRandom, type Random } from '../../numeric/random.js';
import { createRows, stackRows, type Rows } from '../../numeric/rows.js';
import { CONSTANTS } from './constants.js';
import { CUES, measurer, type Weights } from './cues.js';
import type { Choice } from './logistic-regression.js';
import { fitPopulation, type Sample } from './population.js';
import { createPredictive, type Kind, type Predictive, type Prototype } from './predictive.js';
import { selectPoints } from './standardization.js';

/** The order in which the kinds' weights are fitted. */
export const KINDS = ['trained', 'named', 'shown'] as const;

/** One refit. `isNew` tells the activities that it lacks. */
interface Round {
  sample: Sample;
  predictive: Predictive;
  isNew: boolean[];
  prior: Weights;
  random: Random;
}

// How much is tried. More changes the weights little, and takes longer.
const ROUNDS = 6;
const WINDOWS_PER_ROUND = { usual: 240, transfer: 450 };
const DECLARED = 6;
const SHOWN_WINDOWS = [3, 1, 5];
const ASKED_WINDOWS = 4;
const MOST_SHOWN_ACTIVITIES = 10;
const WEARERS = { usual: 2, transfer: 12 };

/** How many candidates of a kind "something else" is as probable as. */
export function otherActivities(kind: Kind, transfer: boolean): number {
  return transfer && kind === 'named' ? CONSTANTS.transfer.otherNames : CONSTANTS.otherActivities;
}

/**
 * The choices that held-out windows pose, with the cues that `prior` has. There are none with one
 * person or two activities.
 */
export async function heldOutTrials(
  sample: Sample,
  prior: Weights,
  context: FitContext,
): Promise<Choice[]> {
  const { activities, seen, transfer, groups } = sample;
  const rounds = groups.length < 2 || seen.length < 3 ? 0 : Math.min(ROUNDS, seen.length);
  const purpose = transfer ? 'transfer' : 'usual';
  const random = createRandom(context.seed);
  const trials: Choice[] = [];
  for (let index = 0; index < rounds; index++) {
    await context.checkpoint('calibrating', index / rounds);
    const tested = groups[index % groups.length].people;
    const kept = groups
      .flatMap(({ people, summaries }) => (people === tested ? [] : summaries))
      .filter(({ activity }) => activity % rounds !== index);
    const known = new Set(kept.map(({ activity }) => activity));
    if (known.size < 2) continue;
    const population = fitPopulation(sample, kept);
    const predictive = createPredictive(population);
    const isNew = seen.map((_, activity) => !known.has(activity));
    const round = { sample, predictive, isNew, prior, random };

    const expected = seen.map((candidate) =>
      population.regression && candidate.meaning
        ? predictive.expected(candidate)
        : predictive.trained(candidate.name),
    );
    const asked = groupIndices(tested.flat(), (row) => activities[row]).flatMap((rows) => {
      const most =
        ((isNew[activities[rows[0]]] ? 2 : 1) * WINDOWS_PER_ROUND[purpose]) / seen.length;
      return spreadOver(rows.length, Math.ceil(most)).map((i) => rows[i]);
    });
    trials.push(...pose(round, expected, asked, 1));

    const wearers = draw(tested, WEARERS[purpose], random);
    wearers.forEach((rows, turn) => {
      const count =
        SHOWN_WINDOWS[(turn + index + Math.floor(index / groups.length)) % SHOWN_WINDOWS.length];
      const { shown, asked } = show(round, rows, count);
      // Apps show all of their activities, or only one that is new beside the trained ones.
      const onlyNew = seen.map((_, activity) => (isNew[activity] ? shown : expected)[activity]);
      const lists = transfer ? [shown] : [shown, onlyNew];
      const weight = 1 / (wearers.length * lists.length);
      trials.push(...lists.flatMap((candidates) => pose(round, candidates, asked, weight)));
    });
  }
  return trials;
}

/** One person shows the first `count` windows of some activities, and is asked about the others. */
function show(
  { sample: { activities, seen, points }, predictive, isNew, random }: Round,
  rows: number[],
  count: number,
): { shown: Prototype[][]; asked: number[] } {
  const takes = random
    .shuffled(
      groupIndices(rows, (row) => activities[row]).filter(({ length }) => length > count + 1),
    )
    .sort(([a], [b]) => Number(isNew[activities[b]]) - Number(isNew[activities[a]]))
    .slice(0, MOST_SHOWN_ACTIVITIES);
  const shown: Prototype[][] = seen.map(() => []);
  const asked = takes.flatMap((take) => {
    const activity = activities[take[0]];
    const windows = selectPoints(points, take.slice(0, count));
    shown[activity].push(predictive.shown({ name: seen[activity].name }, windows, 1));
    return spreadOver(take.length - count, ASKED_WINDOWS).map((i) => take[take.length - 1 - i]);
  });
  return { shown, asked };
}

/**
 * Asks about each window twice, among a few candidates drawn at random: with its own activity
 * declared, and without. Every candidate weighs 1, and "something else" `otherActivities`.
 */
function pose(round: Round, byActivity: Prototype[][], rows: number[], weight: number): Choice[] {
  const { sample, predictive, isNew, prior, random } = round;
  const { familiar, outliers } = CONSTANTS;
  const { trialWeights } = sample.transfer ? CONSTANTS.transfer : CONSTANTS;
  const candidates = byActivity.filter(({ length }) => length > 0);
  const truths = rows.map((row) => sample.activities[row]);
  const newWindows = truths.filter((activity) => isNew[activity]).length;
  if (candidates.length < 2 || newWindows === 0 || newWindows === rows.length) return [];
  const windows = selectPoints(sample.points, rows);
  const mixed = Math.ceil(outliers * rows.length);
  const cues = measurer(
    predictive,
    candidates,
    prior,
  )({
    coordinates: withMixedRows(windows.coordinates, mixed, random),
    pose: withMixedRows(windows.pose, mixed, random),
  });
  const declared = Math.min(DECLARED, candidates.length);
  const others = otherActivities(candidates[0][0].kind, sample.transfer);
  const unit = weight / (declared + others);
  const counts = new Int32Array(byActivity.length);
  for (const truth of truths) counts[truth]++;
  const kinds = candidates.map(([{ kind }]) => KINDS.indexOf(kind));
  const starts = new Uint8Array(cues.rows).map((_, row) => CUES.length * kinds[row % kinds.length]);
  const trials: Choice[] = [];
  for (let w = 0; w < rows.length + mixed; w++) {
    const ask = (among: number[], isFirst: boolean, weight: number): void => {
      const offered = among.map((candidate) => w * candidates.length + candidate);
      trials.push({ rows: cues, starts, offered, isFirst, weight: unit * weight });
    };
    const truth = truths[w];
    const own = candidates.indexOf(byActivity[truth]);
    const rest = [...candidates.keys()].filter((candidate) => candidate !== own);
    const rivals = random.shuffled(rest).slice(0, declared);
    let share = isNew[truth]
      ? (1 - familiar - outliers) / newWindows
      : familiar / (rows.length - newWindows);
    if (w >= rows.length) share = outliers / mixed;
    ask(rivals, false, others * share);
    if (own < 0) continue;
    const { kind } = candidates[own][0];
    const importance = kind === 'named' && !isNew[truth] ? 1 : trialWeights[kind];
    const offered = [own, ...rivals.slice(0, declared - 1)];
    ask(offered, true, (importance * declared) / candidates.length / counts[truth]);
  }
  return trials;
}

/** Appends rows each of whose values is from a row drawn at random, made 1 to 3 times as extreme. */
function withMixedRows(matrix: Rows, count: number, random: Random): Rows {
  const { rows, columns, data } = matrix;
  const mixed = createRows(count, columns);
  for (let i = 0; i < mixed.data.length; i++) {
    const scale = 1 + (Math.floor(i / columns) % 3);
    mixed.data[i] = scale * data[random.integer(rows) * columns + (i % columns)];
  }
  return stackRows([matrix, mixed]);
}
