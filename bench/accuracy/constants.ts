import {
  createContext,
  evaluateFewShot,
  evaluateOpenWorld,
  exportFolds,
  prototypes,
  type Candidate,
  type Examples,
  type ExportedFold,
  type Model,
} from 'zeroshot-har';
import { loadActivitySpace } from 'zeroshot-har/english';
import { answer, scoreAnswers, withoutLabels } from '../../src/evaluation/judging.js';
import { average } from '../../src/metrics/average.js';
import { selectRows } from '../../src/numeric/rows.js';
import { CONSTANTS } from '../../src/projections/prototypes/constants.js';
import { everyThirdPerson, loadDataset, SIX_DATASETS, ZERO_SHOT_DATASETS } from './datasets.js';
import { loadBenchmark, type Table } from './table.js';

type Figures = Record<string, number>;

/** For each task, the constants that bear on it, with a value that neutralizes each or is far off. */
const CHANGES: [string, () => Promise<Figures>, Partial<typeof CONSTANTS>][] = [
  [
    'By name',
    byName,
    {
      clip: Infinity,
      nameError: 0,
      fewActivities: 0,
      level: 0,
      attributeRbf: 0,
      textRbf: 0,
      rbfWidth: 1,
      noises: [0.3],
      offTopic: 1,
      aspectPrior: 0,
      trialWeights: { trained: 1, named: 1, shown: 1 },
    },
  ],
  ['Adapting', adapting, { leastSeparation: 0 }],
  ['By example', byExample, { ridge: 0.005, priorWindows: 1e6, ownScatter: 0, mostExamples: 1 }],
  [
    'Open world, trained',
    openWorld,
    {
      priorPeople: 0.01,
      otherPeople: 0,
      sharpness: 2,
      otherActivities: 1,
      familiar: 0,
      outliers: 0,
      weightPrior: 1e6,
      refusalOdds: { trained: 1, shown: 1, named: 1 },
    },
  ],
];

let folds: ExportedFold[][] | undefined;
let fitted: Model[][] | undefined;

/** Every other zero-shot fold of each dataset. */
async function zeroShotFolds(): Promise<ExportedFold[][]> {
  const space = await loadActivitySpace();
  const all = [];
  for (const name of folds ? [] : ZERO_SHOT_DATASETS) {
    const { protocol, recordings } = await loadBenchmark('zero-shot', name);
    all.push((await exportFolds(recordings, protocol, { space })).filter((_, i) => i % 2 === 0));
  }
  return (folds ??= all);
}

async function fitAll(): Promise<Model[][]> {
  const fit = ({ train, seen }: ExportedFold) => prototypes().fit(train, seen, createContext());
  return Promise.all((await zeroShotFolds()).map((own) => Promise.all(own.map(fit))));
}

/** The mean over datasets of the mean over folds. */
function overFolds(
  models: Model[][],
  measure: (model: Model, fold: ExportedFold) => number,
): number {
  return average(
    (folds ?? []).map((own, d) => average(own.map((fold, f) => measure(models[d][f], fold)))),
  );
}

function recall(model: Model, candidates: Candidate[], test: Examples): number {
  const { classes } = scoreAnswers(answer(model, candidates, test));
  return average(classes.filter(({ support }) => support > 0).map((it) => it.recall));
}

async function byName(): Promise<Figures> {
  const models = await fitAll();
  return {
    macroF1: overFolds(
      models,
      (model, it) => scoreAnswers(answer(model, it.candidates, it.test)).macroF1,
    ),
    'Recall beside trained activities': overFolds(models, (model, it) =>
      recall(model, [...it.seen, ...it.candidates], it.test),
    ),
  };
}

async function adapting(): Promise<Figures> {
  fitted ??= await fitAll();
  const adapted = (isKept: (test: Examples, row: number) => boolean): number =>
    overFolds(fitted ?? [], (model, { candidates, test }) => {
      const rows = [...test.labels.keys()].filter((row) => isKept(test, row));
      const unlabelled = { ...withoutLabels(test), ...selectRows(test, rows) };
      return recall(model.adapt?.(unlabelled, candidates) ?? model, candidates, test);
    });
  return {
    'Recall, adapted to all': adapted(() => true),
    'Recall, adapted to one activity': adapted(({ labels }, row) => labels[row] === labels[0]),
  };
}

async function byExample(): Promise<Figures> {
  const { protocol, recordings } = await loadBenchmark('few-shot', 'selfback');
  const { newActivityF1, onlyNewF1 } = await evaluateFewShot(recordings, protocol);
  return { newActivityF1, onlyNewF1: onlyNewF1 ?? NaN };
}

async function openWorld(): Promise<Figures> {
  const results = [];
  for (const name of SIX_DATASETS) {
    const dataset = await loadDataset(name);
    const protocol = {
      ...everyThirdPerson(dataset),
      task: 'open-world',
      declared: 'trained',
    } as const;
    results.push(await evaluateOpenWorld(dataset.recordings, protocol));
  }
  return {
    openScore: average(results.map((it) => it.openScore)),
    'Cost of refusal': average(results.map((it) => it.closed - it.right)),
    'Calibration error': average(results.map((it) => it.calibrationError)),
  };
}

export default async function (): Promise<Table[]> {
  const usual = { ...CONSTANTS };
  const tables: Table[] = [];
  for (const [title, measure, changes] of CHANGES) {
    const figures = await measure();
    const rows: Table['rows'] = [['As they are', '', ...Object.values(figures)]];
    for (const [name, value] of Object.entries(changes)) {
      Object.assign(CONSTANTS, { [name]: value });
      const text = typeof value === 'object' ? Object.values(value).join(', ') : String(value);
      rows.push([`\`${name}\``, text, ...Object.values(await measure())]);
      Object.assign(CONSTANTS, usual);
    }
    tables.push({ title, columns: ['Constant', 'Changed to', ...Object.keys(figures)], rows });
  }
  return tables;
}
