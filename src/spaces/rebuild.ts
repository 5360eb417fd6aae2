import * as v from 'valibot';
import { HarError } from '../base/error.js';
import { countSchema, parseState } from '../base/part.js';
import { createExpandedSpace, MAX_NEIGHBORS } from './expanded-space.js';
import type { SemanticSpace } from './space.js';
import { createWordSpace, WORD_SPACE_PREFIX, type Recipe } from './word-space.js';
import { hasWords, type WordVectors } from './word-vectors.js';

const MAX_FITTED_NAMES = 10_000;

/**
 * Builds again the word or expanded space that a saved model was trained in, from that space's id.
 * Gives `undefined` for the id of any other kind of space.
 *
 * @param activities - The model's activities, whose words an expanded space leaves out of the
 * neighbors of later names.
 * @example
 * const { id } = buildExpandedSpace(['walk', 'jog'], vectors, { k: 5, dimensions: 2 });
 * rebuildWordSpace(id, vectors, ['walk', 'jog'])?.embed('skip');
 */
export function rebuildWordSpace(
  id: string,
  vectors: WordVectors,
  activities: readonly string[] = [],
): SemanticSpace | undefined {
  if (!id.startsWith(WORD_SPACE_PREFIX)) return undefined;
  const recipe = parseRecipe(id.slice(WORD_SPACE_PREFIX.length));
  if (recipe.vectors !== vectors.id) {
    throw new HarError(
      'mismatch',
      `The model was trained with the word vectors "${recipe.vectors}", but these are "${vectors.id}". Use the same vectors, or train again.`,
    );
  }
  // An activity that was added by examples may have a name that no vectors know.
  const named = activities.filter((name) => hasWords(name, vectors));
  return recipe.k
    ? createExpandedSpace(named, vectors, recipe)
    : createWordSpace(named, vectors, recipe);
}

function parseRecipe(text: string): Recipe {
  const schema = v.pipe(
    v.string(),
    v.parseJson(),
    v.strictObject({
      vectors: v.string(),
      k: v.optional(countSchema(1, MAX_NEIGHBORS)),
      dimensions: v.optional(countSchema(1, MAX_FITTED_NAMES)),
      fittedOn: v.optional(v.pipe(v.array(v.string()), v.maxLength(MAX_FITTED_NAMES))),
    }),
    v.check(
      ({ dimensions, fittedOn = [] }) => (dimensions ? fittedOn.length >= 2 : true),
      'its PCA has no names to be fitted on',
    ),
  );
  return parseState('the id of its space', schema, text);
}
