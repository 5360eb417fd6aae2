import { quoteAll } from '../base/checks.js';
import type { FitContext } from '../base/context.js';
import { HarError } from '../base/error.js';
import type { Job } from '../base/jobs.js';
import { scoreLabels, type LabelScores } from '../metrics/classification.js';
import type { Candidate, Model } from '../projections/projection.js';
import { groupIndices } from '../numeric/indices.js';
import { shownStep } from '../recognizer/enroll.js';
import type { Cut } from '../pipeline/examples.js';
import type { Recording } from '../signal/recording.js';
import { answer, withoutLabels } from './judging.js';
import { protocolNames, type FewShotProtocol } from './protocol.js';
import {
  activitiesIn,
  cutStudy,
  finishStudy,
  fitFold,
  type ExamplesAt,
  type ModelOptions,
  type Parts,
  type Study,
} from './study.js';

/** What one test person shows of one activity and is then asked, as window numbers. */
interface Showing {
  activity: string;
  /** For each number of shots in turn, the windows cut from the samples that are shown. */
  shown: number[][];
  queries: number[];
}

/** A study whose windows include the shown ones, which are on neither side of its split. */
interface FewShotStudy {
  study: Study;
  /** The showings of each test person. */
  people: Showing[][];
  /** The activities that are queried, each of which is left out in turn. */
  activities: string[];
}

interface Place {
  cut: Cut;
  index: number;
}

/** Cuts and describes the windows to train on, to show and to query. */
export async function prepareFewShot(
  recordings: readonly Recording[],
  protocol: FewShotProtocol,
  shots: readonly number[],
  options: ModelOptions & { shownOverlap?: number },
  context: FitContext,
): Promise<FewShotStudy> {
  const study = await cutStudy(recordings.map(inTimeOrder), protocol, options, context);
  const { labels, subjects, source } = study;
  const places = source.cuts.flatMap((cut) => cut.labels.map((_, index) => ({ cut, index })));
  const step = shownStep(source.pipeline.window.samples, options.shownOverlap);

  function append(cut: Cut): number[] {
    source.cuts.push(cut);
    return cut.labels.map((label) => {
      subjects.push(cut.subject);
      return labels.push(label) - 1;
    });
  }

  function show(windows: number[]): Showing[] {
    const reserved = windows.slice(0, protocol.reservedWindows).map((window) => places[window]);
    // Where a protocol's windows overlap, the first few after the reserved ones hold shown samples.
    const queries = windows
      .slice(protocol.reservedWindows)
      .filter((window) => !reserved.some((place) => shareSamples(place, places[window])));
    if (queries.length === 0) return [];
    const shown = shots.map((count) => recut(reserved.slice(0, count), step).flatMap(append));
    return [{ activity: labels[windows[0]], shown, queries }];
  }

  const people = groupIndices(study.splits[0].test, (window) => subjects[window])
    .map((own) => groupIndices(own, (window) => labels[window]).flatMap(show))
    .filter((showings) => showings.length > 0);
  const activities = queriedActivities(people, protocol, context);
  return { study: await finishStudy(study, options, context), people, activities };
}

function inTimeOrder(recording: Recording): Recording {
  return { ...recording, stretches: [...recording.stretches].sort((a, b) => a.start - b.start) };
}

function shareSamples(a: Place, b: Place): boolean {
  return (
    a.cut === b.cut && Math.abs(a.cut.offsets[a.index] - b.cut.offsets[b.index]) < a.cut.length
  );
}

/** The windows that a recognizer would cut if it were shown just the samples of these. */
function recut(windows: readonly Place[], step: number): Cut[] {
  const spans: (Place & { last: number })[] = [];
  for (const { cut, index } of windows) {
    const span = spans.at(-1);
    const offset = cut.offsets[index];
    const isUnbroken = span?.cut === cut && cut.runs[span.index] === cut.runs[index];
    if (isUnbroken && offset <= span.last + cut.length) span.last = offset;
    else spans.push({ cut, index, last: offset });
  }
  return spans.map(({ cut, index, last }) => {
    const count = Math.floor((last - cut.offsets[index]) / step) + 1;
    const steps = Array.from({ length: count }, (_, i) => i * step);
    return {
      ...cut,
      offsets: Int32Array.from(steps, (samples) => cut.offsets[index] + samples),
      starts: Float64Array.from(steps, (samples) => cut.starts[index] + samples / cut.rateHz),
      runs: new Int32Array(count).fill(cut.runs[index]),
      labels: steps.map(() => cut.labels[index]),
    };
  });
}

function queriedActivities(
  people: readonly Showing[][],
  protocol: FewShotProtocol,
  context: FitContext,
): string[] {
  const queried = new Set(people.flat().map(({ activity }) => activity));
  const names = protocolNames(protocol);
  const absent = names.filter((name) => !queried.has(name));
  const problem = `No test person has a window of ${quoteAll(absent)} after the first ${protocol.reservedWindows}`;
  if (queried.size === 0) {
    throw new HarError('input', `${problem}. Lower reservedWindows, or use a shorter window.`);
  }
  if (absent.length > 0) context.warn(`${problem}, so there is no figure for that.`);
  return names.filter((name) => queried.has(name));
}

/** What the folds read. */
interface FewShotInput extends FewShotStudy {
  /** Every activity of the protocol, with its meaning if it has one. */
  candidates: Candidate[];
  /** Whether to try the fixed-length support sets too. */
  fixedLength: boolean;
}

/** How the test people's queries fared with one activity left out of training. */
export interface FewShotOutcome {
  /** With nothing shown and only the trained activities declared. */
  before: LabelScores;
  /** For each number of shots: with every activity shown, and with only the left-out one. */
  byShots: { allShown: LabelScores; onlyNew: LabelScores }[];
  /** Recall of the left-out activity when every activity but one is shown, for each in turn. */
  fixedLength: number[];
}

/** A fitted model, with the features of the study's windows. */
interface Trial {
  model: Model;
  people: readonly Showing[][];
  examplesAt: ExamplesAt;
  context: FitContext;
}

/** Trains once without one activity, and scores every way of showing it. */
export const fewShotJob: Job<FewShotInput, Parts, FewShotOutcome> = {
  name: 'few-shot',
  async run(input, index, parts, context) {
    const { study, people, activities, candidates } = input;
    const fresh = activities[index];
    const [{ train }] = study.splits;
    const seen = activitiesIn(study, train, candidates).filter(({ name }) => name !== fresh);
    if (seen.length === 0) {
      throw new HarError(
        'input',
        `Without "${fresh}" there is no window to train on. Add activities, or choose other testSubjects.`,
      );
    }
    const { model, examplesAt } = await fitFold(study, train, seen, parts, context);
    return scoreFold({ model, people, examplesAt, context }, input, fresh, seen);
  },
};

async function scoreFold(
  trial: Trial,
  input: FewShotInput,
  fresh: string,
  seen: Candidate[],
): Promise<FewShotOutcome> {
  const enroll = (showings: readonly Showing[], shots: number): Candidate[] =>
    input.candidates.flatMap((candidate) => {
      const showing = showings.find(({ activity }) => activity === candidate.name);
      if (!showing) return [];
      return { ...candidate, shown: withoutLabels(trial.examplesAt(showing.shown[shots])) };
    });
  const onlyFresh = (showings: readonly Showing[]): Showing[] =>
    showings.filter(({ activity }) => activity === fresh);
  const byShots = [];
  for (const shots of trial.people[0][0].shown.keys()) {
    byShots.push({
      allShown: await ask(trial, (own) => enroll(own, shots)),
      onlyNew: await ask(trial, (own) => [...seen, ...enroll(onlyFresh(own), shots)]),
    });
  }
  const fixedLength = [];
  for (const absent of input.fixedLength ? input.activities : []) {
    const support = (own: readonly Showing[]): Candidate[] =>
      enroll(own, 0).filter(({ name }) => name !== absent);
    fixedLength.push((await ask(trial, support, onlyFresh)).accuracy);
  }
  return { before: await ask(trial, () => seen), byShots, fixedLength };
}

/** Scores each person's queries against that person's own candidates, pooled. */
async function ask(
  { model, people, examplesAt, context }: Trial,
  candidatesOf: (showings: readonly Showing[]) => Candidate[],
  queried = (showings: readonly Showing[]): readonly Showing[] => showings,
): Promise<LabelScores> {
  const truth: string[][] = [];
  const predicted: (string | null)[][] = [];
  for (const [index, showings] of people.entries()) {
    await context.checkpoint('queries', index / people.length);
    const queries = examplesAt(queried(showings).flatMap((showing) => showing.queries));
    if (queries.rows === 0) continue;
    const candidates = candidatesOf(showings);
    truth.push(queries.labels);
    // A fixed-length support set is empty when it lacks a person's only activity.
    const isEmpty = candidates.length === 0;
    predicted.push(
      isEmpty
        ? queries.labels.map(() => null)
        : answer(model, candidates, queries).map(({ best }) => best),
    );
  }
  return scoreLabels(truth.flat(), predicted.flat());
}
