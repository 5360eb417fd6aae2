import * as v from 'valibot';
import type { FitContext } from '../base/context.js';
import { HarError } from '../base/error.js';
import { parseState, positiveSchema } from '../base/part.js';
import { distancesTo, metricNames, settleMetric, type Metric } from '../numeric/metrics.js';
import { checkFinite, selectRows, sliceRows, stackRows, type Rows } from '../numeric/rows.js';
import { checkExamples } from './checks.js';
import type { Projection, Model, Candidate, Examples } from './projection.js';
import { predictorOf, regressorSchema, widthOf, type Regressor } from './regressor.js';
import { byNearest, pooledScorer } from './support.js';

/** How a point predicted in the semantic space is given a class. */
export interface NearestClassOptions {
  /** The distance from the point to the candidates' vectors. Default `'euclidean'`. */
  metric?: Metric;
}

interface State {
  regressor: Regressor;
  metric: Metric;
  /** The distance that costs a candidate one logit. */
  temperature: number;
}

/** A point on one class's vector leads a typical other class by this many logits. */
const TYPICAL_LEAD = 4;

/**
 * A projection that regresses features onto meanings, and gives a window the class that owns the
 * nearest vector (Matsuki et al.). The paper does not say how an expanded class's `k + 1` vectors
 * enter training; here its windows take them in turn.
 */
export function forwardProjection(
  kind: string,
  options: NearestClassOptions,
  regress: (inputs: Rows, targets: Rows, context: FitContext) => Promise<Regressor>,
): Projection {
  const metric = settleMetric(options.metric ?? 'euclidean');
  return {
    addsBy: ['name'],
    async fit(examples, seen, context) {
      const classes = checkExamples(examples, seen);
      const meanings = meaningsOf(seen, seen[0].meaning?.vectors.columns ?? 0);
      const temperature = temperatureOf(meanings, metric);
      const turns = meanings.map(() => 0);
      let row = 0;
      const firsts = meanings.map(({ rows }) => (row += rows) - rows);
      const taken = classes.map((c) => firsts[c] + (turns[c]++ % meanings[c].rows));
      const regressor = await regress(examples, selectRows(stackRows(meanings), taken), context);
      return createModel(kind, { regressor, metric, temperature });
    },
  };
}

/** Rebuilds the model of a {@link forwardProjection}. */
export function loadForwardModel(kind: string, state: unknown): Model {
  const schema = v.object({
    regressor: regressorSchema(),
    metric: v.picklist(metricNames()),
    temperature: positiveSchema(),
  });
  return createModel(kind, parseState(kind, schema, state));
}

function createModel(kind: string, state: State): Model {
  const { regressor, metric, temperature } = state;
  const dimensions = regressor.weights.rows;
  const scorerAfter =
    (project: Stages['project'], width: number): Model['scorer'] =>
    (candidates) => {
      const meanings = meaningsOf(candidates, dimensions);
      const measure = distancesTo(stackRows(meanings), metric);
      const compare = (block: Rows): Rows => measure(project(block));
      return pooledScorer(width, meanings, compare, byNearest(temperature));
    };
  const project = predictorOf(regressor);
  const stages: Stages = { project, scorer: scorerAfter((points) => points, dimensions) };
  return {
    kind,
    save() {
      if (typeof metric === 'string') return state;
      throw new HarError(
        'unsupported',
        'This model cannot be saved, because its metric is a function of your own and a model ' +
          'file holds no code.',
        { option: 'metric', advice: "Give the metric option one of ml-distance's instead." },
      );
    },
    // They go with the scorer, so a copy of the model that scores in its own way has none.
    scorer: Object.assign(scorerAfter(project, widthOf(regressor)), { stages }),
  };
}

/** A model's scoring in two steps, of which the first is the same whatever the candidates. */
interface Stages {
  project(features: Rows): Rows;
  scorer: Model['scorer'];
}

/**
 * Some examples as the points that a forward model predicts, and a model that scores those as it
 * would the examples. Several lists of candidates then cost one regression. Others pass through.
 */
export function projectOnce(model: Model, examples: Examples): [Model, Examples] {
  const { stages } = model.scorer as { stages?: Stages };
  if (!stages || model.adapt) return [model, examples];
  return [
    { ...model, scorer: stages.scorer },
    { ...examples, ...stages.project(examples) },
  ];
}

function meaningsOf(candidates: readonly Candidate[], dimensions: number): Rows[] {
  return candidates.map(({ name, meaning }) => {
    if (!meaning?.vectors.rows) {
      throw new HarError(
        'unsupported',
        `"${name}" has no meaning, and this model knows activities only by their meanings. ` +
          'Pass a space that holds the name.',
      );
    }
    if (meaning.vectors.columns !== dimensions) {
      throw new HarError(
        'mismatch',
        `The meaning of "${name}" has ${meaning.vectors.columns} dimensions, but ${dimensions} ` +
          'are expected. Take every meaning from the same space.',
      );
    }
    checkFinite(`The meaning of "${name}"`, meaning.vectors);
    return meaning.vectors;
  });
}

/** Makes confidence independent of the space's scale. It changes no label. */
function temperatureOf(meanings: readonly Rows[], metric: Metric): number {
  const own = stackRows(meanings.map((vectors) => sliceRows(vectors, 0, 1)));
  const { data } = distancesTo(own, metric)(own);
  const sumAbove = (values: Float32Array, base: number): number =>
    values.reduce((sum, distance) => sum + (distance - base), 0);
  // Not every metric starts from 0.
  const least = data.reduce((a, b) => Math.min(a, b));
  const total = sumAbove(data, least);
  const toThemselves = data.filter((_, i) => i % (own.rows + 1) === 0);
  if (typeof metric === 'function' && sumAbove(toThemselves, least) * own.rows > total) {
    throw new HarError(
      'input',
      'The metric function puts activities further from themselves than from each other. If it is ' +
        'a similarity, return 1 minus its value.',
    );
  }
  const typical = total > 0 && own.rows > 1 ? total / (own.rows * (own.rows - 1)) : 1;
  return typical / TYPICAL_LEAD;
}
