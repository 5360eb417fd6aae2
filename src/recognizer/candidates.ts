import { quoteAll } from '../base/checks.js';
import type { FitContext } from '../base/context.js';
import { HarError } from '../base/error.js';
import type { Candidate, Projection } from '../projections/projection.js';
import { checkNames, nameKey } from '../spaces/names.js';
import { meaningIn, type Meaning, type SemanticSpace } from '../spaces/space.js';
import type { RecognizerState } from './state.js';

/** An activity described by attributes, as its space defines them. */
export type ActivityDescription = Readonly<Record<string, number | string | undefined>>;

/**
 * The candidates for some training labels, in order of first appearance. A label with no meaning
 * in the space is an error, unless the projection can do without one, which then is a warning.
 */
export function seenCandidates(
  labels: Iterable<string>,
  space: SemanticSpace | undefined,
  { addsBy }: Pick<Projection, 'addsBy'>,
  context: Pick<FitContext, 'warn'>,
): Candidate[] {
  const names = [...new Set(labels)];
  if (!space || !addsBy.includes('name')) return names.map((name) => ({ name }));
  return names.map((name) => {
    try {
      return { name, meaning: meaningIn(space, name) };
    } catch (error) {
      const unknown = error instanceof HarError && error.code === 'unknown-name';
      if (!unknown || !addsBy.includes('examples')) throw error;
      context.warn(
        `"${name}" is learned from its recordings alone, and will not help with activities added by name. ${error.message}`,
      );
      return { name };
    }
  });
}

/**
 * The candidate for a name: the one that the recognizer has or was trained on, however it is
 * spelled, or else a new one from the space.
 */
export function namedCandidate(state: RecognizerState, name: string): Candidate {
  checkName(name);
  const known = findKnown([...state.candidates, ...state.trained], name);
  return known ? { ...known, name } : { name, meaning: meaningIn(spaceFor(state, name), name) };
}

/** The candidates for a list of names. Of two spellings of one, the first is kept. */
export function namedCandidates(state: RecognizerState, names: readonly string[]): Candidate[] {
  checkNames(names);
  const known = [...state.candidates, ...state.trained];
  const byActivity = new Map<string, string>();
  for (const name of names) {
    const old = findKnown(known, name);
    const key = old ? `known ${old.name}` : `new ${spellingKey(name)}`;
    if (!byActivity.has(key)) byActivity.set(key, name);
  }
  return [...byActivity.values()].map((name) => namedCandidate(state, name));
}

/** The candidate for a name that is given a meaning by its description. */
export function describedCandidate(
  state: RecognizerState,
  name: string,
  description: ActivityDescription,
): Candidate {
  checkName(name);
  if (findKnown(state.trained, name)) {
    throw new HarError(
      'unsupported',
      `"${name}" was learned from recordings, which a description cannot change. Describe it under another name, or refine it with withExamples.`,
    );
  }
  const space: SemanticSpace & {
    describe?(name: string, description: ActivityDescription): Meaning;
  } = spaceFor(state, name);
  if (!space.describe) {
    throw new HarError(
      'unsupported',
      `The space "${space.id}" takes no descriptions. The one from loadActivitySpace does.`,
    );
  }
  return { ...findKnown(state.candidates, name), name, meaning: space.describe(name, description) };
}

/** The list with `candidate` in place of the one that it respells or refines, or else at the end. */
export function withCandidate(list: readonly Candidate[], candidate: Candidate): Candidate[] {
  const old = findKnown(list, candidate.name);
  return old ? list.map((it) => (it === old ? candidate : it)) : [...list, candidate];
}

/** The list without the named candidate, which must be in it. */
export function withoutCandidate(list: readonly Candidate[], name: string): Candidate[] {
  checkName(name);
  const old = findKnown(list, name);
  if (old) return list.filter((it) => it !== old);
  throw new HarError(
    'unknown-name',
    `"${name}" is not among the activities, which are ${quoteAll(list.map((it) => it.name))}.`,
  );
}

/** The candidates as the model must see them: trained ones under the names it was fitted with. */
export function asTrained({ candidates, trained }: RecognizerState): Candidate[] {
  return candidates.map((candidate) => {
    const { name } = findKnown(trained, candidate.name) ?? candidate;
    return findKnown(candidates, name) === candidate ? { ...candidate, name } : candidate;
  });
}

/** The one with this name, or else with another spelling of it: `Walk_Fast` for `walk fast`. */
export function findKnown(list: readonly Candidate[], name: string): Candidate | undefined {
  const exact = list.find((it) => it.name === name);
  if (exact) return exact;
  const key = spellingKey(name);
  return list.find((it) => spellingKey(it.name) === key);
}

/** Refuses an activity's name that is no string. */
export function checkName(name: string): void {
  if (typeof name === 'string') return;
  throw new HarError('input', `An activity's name must be a string, but is ${String(name)}.`);
}

/** Signs and pictures tell names apart too: "lift +", "lift -" and "lift 🏋" are three. */
function spellingKey(name: string): string {
  return /^[\p{L}\p{N}]+([\s_-]+[\p{L}\p{N}]+)*$/u.test(name.trim()) ? nameKey(name) : ` ${name}`;
}

function spaceFor({ space, spaceId, addsBy, model }: RecognizerState, name: string): SemanticSpace {
  const cannot = `Cannot add "${name}" by name`;
  const instead = addsBy.includes('examples') ? ' Or show it, with withExamples.' : '';
  if (!addsBy.includes('name')) {
    throw new HarError(
      'unsupported',
      `${cannot}: the model ${model.kind} does not learn from names. Train one that does.${instead}`,
    );
  }
  if (space) return space;
  const fix =
    spaceId === undefined
      ? 'the recognizer was trained without a space. Train it with one.'
      : `the recognizer was loaded without its space, "${spaceId}". Pass it as the space option.`;
  throw new HarError('unsupported', `${cannot}: ${fix}${instead}`);
}
