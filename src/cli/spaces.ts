import { existsSync } from 'node:fs';
import { HarError } from '../base/error.js';
import { loadEnglishVectors } from '../english/vectors.js';
import { readAttributeSpace } from '../node/attribute-files.js';
import { buildExpandedSpace } from '../spaces/expanded-space.js';
import { rebuildWordSpace } from '../spaces/rebuild.js';
import type { SemanticSpace } from '../spaces/space.js';
import { buildWordSpace, WORD_SPACE_PREFIX } from '../spaces/word-space.js';
import { refuseFlags, type Method, type ModelFlags } from './model-options.js';

const NAMED_SPACES = ['lexicon', 'word', 'expanded'];

/** What `--space` comes to: `-k` alone asks for the expanded one, and Matsuki's presets for words. */
export function spaceChoice({ space, k, preset }: ModelFlags): string {
  if (space === undefined) {
    if (k !== undefined) return 'expanded';
    return preset?.startsWith('matsuki') ? 'word' : 'lexicon';
  }
  if (!NAMED_SPACES.includes(space) && !existsSync(space)) {
    throw new HarError(
      'input',
      `--space must be lexicon, word, expanded or an attribute table, but there is no file ${space}.`,
    );
  }
  if (k === undefined || space === 'expanded') return space;
  throw new HarError('input', `-k applies to --space expanded, not to --space ${space}.`);
}

/**
 * Builds the space that the flags choose, if the method takes names. Matsuki's presets reduce word
 * vectors by PCA.
 */
export async function spaceFor(
  flags: ModelFlags,
  { projection }: Method,
  names: string[],
): Promise<SemanticSpace | undefined> {
  if (projection && !projection.addsBy.includes('name')) {
    refuseFlags(flags, ['space', 'k'], `the preset ${flags.preset}, which takes no names`);
    return undefined;
  }
  const choice = spaceChoice(flags);
  if (choice === 'lexicon') return loadLexicon(true);
  if (!NAMED_SPACES.includes(choice)) return readAttributeSpace(choice);
  const vectors = await loadEnglishVectors();
  const dimensions = flags.preset?.startsWith('matsuki') ? names.length : undefined;
  return choice === 'word'
    ? buildWordSpace(names, vectors, { dimensions })
    : buildExpandedSpace(names, vectors, { k: flags.k, dimensions });
}

/** The space that a saved model was trained in, if it is `table` or the package can build it. */
export async function rebuildSpace(
  id: string,
  names: string[],
  table?: string,
): Promise<SemanticSpace | undefined> {
  if (table !== undefined) return readAttributeSpace(table);
  if (id.startsWith('lexicon@')) return loadLexicon(id.includes('+'));
  if (!id.startsWith(WORD_SPACE_PREFIX)) return undefined;
  return rebuildWordSpace(id, await loadEnglishVectors(), names);
}

async function loadLexicon(withText: boolean): Promise<SemanticSpace> {
  const { loadActivitySpace } = await import('../english/activity-space.js');
  return loadActivitySpace(withText ? {} : { text: false });
}
