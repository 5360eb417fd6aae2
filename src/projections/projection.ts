import type { FitContext } from '../base/context.js';
import type { Part } from '../base/part.js';
import type { Features } from '../features/extractor.js';
import type { Rows } from '../numeric/rows.js';
import type { Meaning } from '../spaces/space.js';

/** Labelled feature rows. Rows of one recording stand together, in time order. */
export interface Examples extends Features {
  /** The activity of each row. */
  labels: string[];
  /** The person of each row. */
  subjects: string[];
  /** Where on the body each row was recorded, if that differs between them. */
  sites?: string[];
}

/** An activity that a window may be given. The model knows those it was fitted on by `name`. */
export interface Candidate {
  /** The activity's name. */
  name: string;
  /** What the name means, when the pipeline has a space that knows it. */
  meaning?: Meaning;
  /** The features of the windows that a user showed. */
  shown?: Features;
  /** How it is counted, if it was shown as a set of repetitions. Models do not use this. */
  set?: {
    /** How long one repetition took. */
    seconds: number;
    /** Repetitions to a cycle of the motion: 2 where sides alternate. */
    perCycle: number;
    /** The mean repetition, as acceleration along x, y and z at evenly spaced points. */
    shape: number[];
  };
}

/** How well each window fits the candidates. */
export interface Scores {
  /** One row per window and one column per candidate. Their softmax is the probabilities. */
  logits: Rows;
  /** Per window, higher the less it looks like any candidate. */
  novelty?: Float32Array;
}

/** Scores windows against a fixed list of candidates. A row's scores depend on that row alone. */
export type Scorer = (input: Features) => Scores;

/** The ways in which an activity can be added after training. */
export type AddsBy = 'name' | 'examples';

/** What is expected of a candidate before any data of it is collected. */
export interface Outlook {
  /** Row `i`, column `j`: the expected share of candidate `i`'s windows that are given `j`. */
  confusion: Rows;
}

/** A fitted model. It never changes. */
export interface Model extends Part {
  /** Binds the candidates. */
  scorer(candidates: readonly Candidate[]): Scorer;
  /** The default refusal threshold: a window whose novelty is above it gets no label. */
  readonly noveltyLimit?: number;
  /**
   * Whether each logit is a log-odds against "something else", and novelty is on the same scale.
   * Confidence then allows for that outcome, and smoothing weighs each refusal by its evidence.
   */
  readonly givesLogOdds?: boolean;
  /** The same model, adjusted to one wearer's unlabelled windows of these candidates. */
  adapt?(unlabelled: Features, candidates: readonly Candidate[]): Model;
  /** Predicts how the candidates will fare. */
  outlook?(candidates: readonly Candidate[]): Outlook;
}

/** A way of learning from examples: the settings of a model, before it is fitted. */
export interface Projection {
  /** How its models take activities that they were not fitted on. */
  readonly addsBy: readonly AddsBy[];
  /**
   * Shown recordings are cut into windows this many times as densely as the window's length, so 4
   * overlaps them by three quarters. Default 1.
   */
  readonly shownOverlap?: number;
  /** Whether the activities that it learns from are only background, and never candidates. */
  readonly transfer?: boolean;
  /** Learns from `examples`, each of whose labels is the name of one of `seen`. */
  fit(examples: Examples, seen: readonly Candidate[], context: FitContext): Model | Promise<Model>;
}
