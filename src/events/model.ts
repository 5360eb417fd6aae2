import type { Part } from '../base/part.js';
import type { HmmShape } from '../hmm/parameters.js';
import { createRows, type Rows } from '../numeric/rows.js';
import type { Corpus, Span } from './corpus.js';

/** Scores how much the window around a frame looks like each of some kinds of event. */
export interface EventModel extends Part {
  /** Frames in a window. No frame further than this from the center is read. */
  readonly length: number;
  /** The states of its HMMs, if it has any. */
  readonly states?: number;
  /** Values in a frame. */
  readonly columns: number;
  /** The number of kinds that it scores. */
  readonly outputs: number;
  /** One row per center, in rising order. A row depends on the frames of its window alone. */
  score(frames: Rows, centers: Int32Array): Rows;
}

/** The most frames that a window may have. */
export const MAX_WINDOW_FRAMES = 5000;

/** One point of the search: what is chosen for each kind of event. */
export interface Cell {
  /** Frames in a window. */
  length: number;
  /** The HMM's states; 0 for the kernel model. */
  states: number;
}

/** The settings that all cells share, with times in frames. */
export interface Method {
  frameRateHz: number;
  tolerance: number;
  exclusion: number;
  criterion: 'f1' | 'equal-error';
  hmm?: Omit<HmmShape, 'states'> & { backgroundStates: number };
}

/** What is being learned, and from what. */
export interface Task {
  corpus: Corpus;
  method: Method;
}

/** What one model is to learn. */
export interface TrainingSet {
  frames: Rows;
  /** The rows that it may learn from. */
  spans: readonly Span[];
  /** The kinds that it is to score; each has an event in `spans`. */
  kinds: readonly number[];
  cell: Cell;
  method: Method;
}

/** A model with the kinds of its outputs. */
export interface Expert {
  model: EventModel;
  kinds: number[];
}

/** So many windows are scored at a time, which bounds memory and the time between checkpoints. */
export const CENTERS_PER_BLOCK = 2048;

/** One row per center and one column per kind; -Infinity for a kind that no expert scores. */
export function scoreKinds(
  experts: readonly Expert[],
  kindCount: number,
  frames: Rows,
  centers: Int32Array,
): Rows {
  const result = createRows(centers.length, kindCount);
  result.data.fill(-Infinity);
  for (let first = 0; first < centers.length; first += CENTERS_PER_BLOCK) {
    const block = centers.subarray(first, first + CENTERS_PER_BLOCK);
    for (const { model, kinds } of experts) {
      const { data } = model.score(frames, block);
      for (let i = 0, at = 0; i < block.length; i++) {
        for (const kind of kinds) result.data[(first + i) * kindCount + kind] = data[at++];
      }
    }
  }
  return result;
}
