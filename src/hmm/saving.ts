import * as v from 'valibot';
import { findFault, isFull, MAX_STATES, type HmmParameters } from './parameters.js';

/** An HMM as a model file holds it, with each table in one flat array. */
type SavedHmm = Record<'start' | 'transitions' | 'means' | 'covariances', Float64Array> &
  Record<'full' | 'endsInLastState', boolean>;

/** The state that {@link savedHmmSchema} reads back. */
export function saveHmm(parameters: HmmParameters): SavedHmm {
  const { start, transitions, means, covariances, endsInLastState = false } = parameters;
  return {
    start: Float64Array.from(start),
    transitions: Float64Array.from(transitions.flat()),
    means: Float64Array.from(means.flat()),
    covariances: Float64Array.from(covariances.flat(2)),
    full: isFull(covariances),
    endsInLastState,
  };
}

/** Checks a saved HMM and gives its parameters. */
export function savedHmmSchema(): v.GenericSchema<unknown, HmmParameters> {
  const numbers = v.instance(Float64Array as new () => Float64Array);
  return v.pipe(
    v.object({
      start: v.pipe(numbers, v.minLength(1), v.maxLength(MAX_STATES)),
      transitions: numbers,
      means: v.pipe(numbers, v.minLength(1)),
      covariances: numbers,
      full: v.boolean(),
      endsInLastState: v.boolean(),
    }),
    v.transform(unflatten),
    v.check(
      (parameters) => !findFault(parameters),
      ({ input }) => findFault(input) ?? '',
    ),
  );
}

function unflatten(saved: SavedHmm): HmmParameters {
  const states = saved.start.length;
  const columns = Math.ceil(saved.means.length / states);
  const rows = cut([...saved.covariances], columns);
  return {
    start: [...saved.start],
    transitions: cut([...saved.transitions], states),
    means: cut([...saved.means], columns),
    covariances: saved.full ? cut(rows, columns) : rows,
    endsInLastState: saved.endsInLastState,
  };
}

function cut<T>(items: T[], size: number): T[][] {
  const length = Math.ceil(items.length / size);
  return Array.from({ length }, (_, i) => items.slice(i * size, (i + 1) * size));
}
