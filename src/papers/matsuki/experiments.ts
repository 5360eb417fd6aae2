import { checkInteger } from '../../base/checks.js';
import { allPairs, randomFolds } from '../../metrics/class-folds.js';
import { argMax } from '../../numeric/softmax.js';
import { labelsOf } from '../../signal/labels.js';
import type { Recording } from '../../signal/recording.js';
import type { SemanticSpace } from '../../spaces/space.js';
import type { WordVectors } from '../../spaces/word-vectors.js';
import { compareModels, type Compared, type Contender } from '../../evaluation/compare.js';
import type { ModelOptions } from '../../evaluation/study.js';
import {
  parseProtocol,
  protocolNames,
  type SupervisedProtocol,
  type ZeroShotProtocol,
} from '../../evaluation/protocol.js';
import { matsukiOptions, wordSpace } from './preset.js';

/** Word vectors, and any options that differ from the `matsuki` preset. */
export interface ExpansionSearchOptions extends Omit<ModelOptions, 'space'> {
  /** The vectors that the word spaces are built from. */
  vectors: WordVectors;
  /** The numbers of neighbor words to try. Default 5, 10 and 20, as in the paper. */
  ks?: readonly number[];
}

/** Options of {@link compareSpaces}. */
export interface SpaceComparisonOptions extends ExpansionSearchOptions {
  /** An attribute table for the activities. Without one, that row is left out. */
  attributes?: SemanticSpace;
}

/** Options of {@link chooseK}. */
export interface ChooseKOptions extends ExpansionSearchOptions {
  /** The seen activities; the others are ignored. Default: every label in the recordings. */
  activities?: readonly string[];
}

/** What {@link chooseK} found. */
export interface ChosenK {
  /** The best number of neighbor words; the first of them on a tie. */
  k: number;
  /** The mean macro-F1 of each that was tried. */
  scores: {
    /** The number of neighbors. */
    k: number;
    /** Its mean over the folds. */
    macroF1: number;
  }[];
  /** The macro-F1 of guessing, on the same folds. */
  guessing: number;
}

const PAPER_KS = [5, 10, 20];
const MOST_FOR_ALL_PAIRS = 6;

/**
 * The comparison of Matsuki et al., Table 7: attributes, word vectors, and word vectors expanded by
 * 5, 10 and 20 neighbors, each under the `matsuki` preset.
 *
 * @example
 * const rows = await compareSpaces(recordings, protocol, { vectors, attributes });
 * rows.map(({ name, macroF1 }) => [name, macroF1]); // attributes, words, k = 5, k = 10, k = 20
 */
export async function compareSpaces<Given extends ZeroShotProtocol | SupervisedProtocol>(
  recordings: readonly Recording[],
  protocol: Given,
  { vectors, attributes, ks = PAPER_KS, ...options }: SpaceComparisonOptions,
): Promise<Compared<Given>[]> {
  const names = protocolNames(parseProtocol(protocol));
  const models = [
    ...(attributes ? [{ name: 'attributes', space: attributes }] : []),
    { name: 'words', space: wordSpace({ vectors, activities: names }) },
    ...expansions(names, vectors, ks),
  ];
  return compareModels(recordings, protocol, models, { ...matsukiOptions('hasc'), ...options });
}

/**
 * Chooses the number of neighbor words on the seen activities alone, by holding some of them out
 * in turn, and some people too if there are several. Give it the training people only.
 *
 * @example
 * const { k } = await chooseK(trainingRecordings, { vectors, activities: seen });
 */
export async function chooseK(
  recordings: readonly Recording[],
  { vectors, ks = PAPER_KS, activities = labelsOf(recordings), ...options }: ChooseKOptions,
): Promise<ChosenK> {
  const names = [...new Set(activities)];
  checkInteger('The number of seen activities', names.length, 4);
  checkInteger('The number of values in ks', ks.length, 1);
  const people = new Set(recordings.map(({ subject }) => subject));
  const protocol: ZeroShotProtocol = {
    task: 'zero-shot',
    activities: Object.fromEntries(names.map((name) => [name, name])),
    folds:
      names.length <= MOST_FOR_ALL_PAIRS
        ? allPairs(names)
        : randomFolds(names, { repeats: 2, seed: options.seed }),
    split: people.size > 1 ? 'by-person' : 'same-people',
  };
  const common = { ...matsukiOptions('hasc'), ...options };
  const results = await compareModels(recordings, protocol, expansions(names, vectors, ks), common);
  const figures = results.map(({ macroF1 }) => macroF1);
  return {
    k: ks[argMax(figures)],
    scores: ks.map((k, index) => ({ k, macroF1: figures[index] })),
    guessing: results[0].guessing.macroF1,
  };
}

function expansions(names: string[], vectors: WordVectors, ks: readonly number[]): Contender[] {
  return ks.map((k) => ({
    name: `k = ${k}`,
    space: wordSpace({ vectors, activities: names, k }),
  }));
}
