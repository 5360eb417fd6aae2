import { quoteAll } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { runJobs, type Job } from '../base/jobs.js';
import { scoreLabels, type LabelScores } from '../metrics/classification.js';
import type { Candidate } from '../projections/projection.js';
import { groupIndices } from '../numeric/indices.js';
import { shownStep } from '../recognizer/enroll.js';
import type { Cut } from '../pipeline/examples.js';
import type { Recording } from '../signal/recording.js';
import { answer, withoutLabels } from './judging.js';
import { protocolNames, type FewShotProtocol } from './protocol.js';
import {
  cutStudy,
  finishStudy,
  prepareTraining,
  type Parts,
  type Study,
  type Trial,
} from './study.js';
import { prototypes } from '../projections/prototypes/prototypes.js';
import { protocolCandidates } from './folds.js';

/** What one test person shows of one activity and is then asked, as window numbers. */
interface Showing {
  activity: string;
  /** For each number of shots in turn, the windows cut from the samples that are shown. */
  shown: number[][];
  queries: number[];
}

/** What the folds read. */
interface FewShotInput {
  /** Its windows include the shown ones, which are on neither side of its split. */
  study: Study;
  /** The showings of each test person. */
  people: Showing[][];
  /** The activities that are queried, each of which is left out in turn. */
  activities: string[];
  /** Every activity of the protocol, with its meaning if it has one. */
  candidates: Candidate[];
  /** Whether to try the fixed-length support sets too. */
  fixedLength: boolean;
}

/** How the test people's queries fared with one activity left out of training. */
export interface FewShotOutcome {
  label: string;
  /** With nothing shown and only the trained activities declared. */
  before: LabelScores;
  /** For each number of shots: with every activity shown, and with only the left-out one. */
  byShots: { allShown: LabelScores; onlyNew: LabelScores }[];
  /** Recall of the left-out activity when every activity but one is shown, for each in turn. */
  fixedLength: number[];
}

interface Place {
  cut: Cut;
  index: number;
}

/** Runs one fold for each activity that the test people are queried on. */
export async function leaveEachOut(
  trial: Trial<FewShotProtocol>,
  shots: readonly number[],
  fixedLength = false,
): Promise<{ outcomes: FewShotOutcome[]; testSubjects: string[] }> {
  const { features, projection, workers } = trial.options;
  const { addsBy, shownOverlap } = projection ?? prototypes();
  if (!addsBy.includes('examples')) {
    throw new HarError(
      'unsupported',
      'This projection cannot add an activity by examples, which a few-shot protocol needs.',
    );
  }
  const candidates = await protocolCandidates(trial);
  const cut = await cutStudy({ ...trial, recordings: trial.recordings.map(inTimeOrder) });
  const step = shownStep(cut.source.pipeline.window.samples, shownOverlap);
  const people = addShowings(cut, trial.protocol.reservedWindows, shots, step);
  const activities = queriedActivities(people, trial);
  const study = await finishStudy(cut, trial);
  const input = { study, people, activities, candidates, fixedLength };
  const options = { features, projection };
  const batch = { stage: 'folds', count: activities.length, input, options };
  const outcomes = await runJobs(fewShotJob, batch, trial.context, workers);
  return { outcomes, testSubjects: study.testSubjects };
}

/** Each test person's showings, whose windows, cut every `step` samples, are added to the study. */
function addShowings(
  { labels, subjects, source, splits }: Awaited<ReturnType<typeof cutStudy>>,
  reservedWindows: number,
  shots: readonly number[],
  step: number,
): Showing[][] {
  const places = source.cuts.flatMap((cut) => cut.labels.map((_, index) => ({ cut, index })));

  function append(cut: Cut): number[] {
    source.cuts.push(cut);
    return cut.labels.map((label) => {
      subjects.push(cut.subject);
      return labels.push(label) - 1;
    });
  }

  function show(windows: number[]): Showing[] {
    const reserved = windows.slice(0, reservedWindows).map((window) => places[window]);
    // Where a protocol's windows overlap, the first few after the reserved ones hold shown samples.
    const queries = windows
      .slice(reservedWindows)
      .filter((window) => !reserved.some((place) => shareSamples(place, places[window])));
    if (queries.length === 0) return [];
    const shown = shots.map((count) => recut(reserved.slice(0, count), step).flatMap(append));
    return [{ activity: labels[windows[0]], shown, queries }];
  }

  return groupIndices(splits[0].test, (window) => subjects[window])
    .map((own) => groupIndices(own, (window) => labels[window]).flatMap(show))
    .filter((showings) => showings.length > 0);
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

function queriedActivities(people: Showing[][], trial: Trial<FewShotProtocol>): string[] {
  const { protocol, context } = trial;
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

/** Trains once without one activity, and scores every way of showing it. */
export const fewShotJob: Job<FewShotInput, Parts, FewShotOutcome> = {
  name: 'few-shot',
  async run(input, index, parts, context) {
    const { study, people, activities, candidates } = input;
    const label = activities[index];
    const others = candidates.filter(({ name }) => name !== label);
    const training = await prepareTraining(study, study.splits[0].train, others, parts, context);
    const { seen, examples, examplesAt } = training;
    const model = await (parts.projection ?? prototypes()).fit(examples, seen, context);

    const onlyFresh = (own: Showing[]): Showing[] => own.filter((it) => it.activity === label);
    const enroll = (own: Showing[], shots: number): Candidate[] =>
      candidates.flatMap((candidate) => {
        const shown = own.find(({ activity }) => activity === candidate.name)?.shown[shots];
        return shown ? { ...candidate, shown: withoutLabels(examplesAt(shown)) } : [];
      });

    /** Scores each person's queries against that person's own candidates, pooled. */
    async function ask(
      declare: (own: Showing[]) => Candidate[],
      queried = (own: Showing[]): Showing[] => own,
    ): Promise<LabelScores> {
      const truth: string[][] = [];
      const predicted: (string | null)[][] = [];
      for (const [person, own] of people.entries()) {
        await context.checkpoint('queries', person / people.length);
        const queries = examplesAt(queried(own).flatMap((showing) => showing.queries));
        if (queries.rows === 0) continue;
        const declared = declare(own);
        // A fixed-length support set is empty when it lacks a person's only activity.
        const answers = declared.length > 0 ? answer(model, declared, queries) : [];
        truth.push(queries.labels);
        predicted.push(queries.labels.map((_, row) => answers[row]?.best ?? null));
      }
      return scoreLabels(truth.flat(), predicted.flat());
    }

    const byShots = [];
    for (const shots of people[0][0].shown.keys()) {
      byShots.push({
        allShown: await ask((own) => enroll(own, shots)),
        onlyNew: await ask((own) => [...seen, ...enroll(onlyFresh(own), shots)]),
      });
    }
    const fixedLength = [];
    for (const absent of input.fixedLength ? activities : []) {
      const set = (own: Showing[]): Candidate[] =>
        enroll(own, 0).filter((it) => it.name !== absent);
      fixedLength.push((await ask(set, onlyFresh)).accuracy);
    }
    return { label, before: await ask(() => seen), byShots, fixedLength };
  },
};
