import { Option, type Command } from 'commander';
import { existsSync } from 'node:fs';
import { HarError } from '../base/error.js';
import { withWorkers } from '../node/threads/with-workers.js';
import type { Workers } from '../base/jobs.js';
import { preset, PRESET_NAMES, type PresetName } from '../papers/presets.js';
import { loadActivitySpace } from '../english/activity-space.js';
import { loadEnglishVectors } from '../english/vectors.js';
import { readAttributeSpace } from '../node/attribute-files.js';
import { buildExpandedSpace, buildWordSpace } from '../spaces/word-space.js';
import type { SemanticSpace } from '../spaces/space.js';
import { whole } from './flag-values.js';

/** The flags that choose a method, in `train` and `evaluate`. */
export interface ModelFlags {
  preset?: PresetName;
  space?: string;
  k?: number;
  seed: number;
  workers: number;
}

const NAMED_SPACES = ['lexicon', 'word', 'expanded'];

/** Declares the flags of {@link ModelFlags}. */
export function addModelFlags(command: Command): Command {
  return command
    .addOption(new Option('--preset <name>', "a paper's method").choices(PRESET_NAMES))
    .option('--space <space>', 'lexicon (the default), word, expanded or an attribute TABLE.csv')
    .option('-k <n>', 'neighbor words in the expanded space (default: 10)', whole(1))
    .option('--seed <n>', 'seeds all randomness', whole(0), 0)
    .option('--workers <n>', 'threads for folds and searches', whole(1), 1);
}

/** A preset's options with the seed and the threads. */
export type Method = ReturnType<typeof preset> & { seed: number; workers?: Workers };

/** Runs `work` with the options that the flags choose, apart from the space. */
export function withMethod<Result>(
  { preset: name, seed, workers: threads }: ModelFlags,
  work: (method: Method) => Promise<Result>,
): Promise<Result> {
  if (threads === 1) return work({ ...(name && preset(name)), seed });
  const module = new URL('./worker-preset.js', import.meta.url);
  return withWorkers({ threads, module, argument: name }, (parts) => work({ ...parts, seed }));
}

/** Refuses flags that would be silently ignored. */
export function refuseFlags(flags: ModelFlags, unused: (keyof ModelFlags)[], what: string): void {
  const given = unused.find((flag) => flags[flag] !== undefined);
  if (given === undefined) return;
  throw new HarError('input', `${given === 'k' ? '-k' : `--${given}`} does not apply to ${what}.`);
}

/** Refuses the flags that make no sense for an event detector. */
export function checkDetectorFlags(flags: ModelFlags): void {
  refuseFlags(flags, ['space', 'k'], 'events');
  if (flags.preset === undefined || flags.preset === 'clarkson') return;
  throw new HarError('input', `The preset for events is clarkson, not ${flags.preset}.`);
}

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
  if (choice === 'lexicon') return loadActivitySpace();
  if (!NAMED_SPACES.includes(choice)) return readAttributeSpace(choice);
  const vectors = await loadEnglishVectors();
  const dimensions = flags.preset?.startsWith('matsuki') ? names.length : undefined;
  return choice === 'word'
    ? buildWordSpace(names, vectors, { dimensions })
    : buildExpandedSpace(names, vectors, { k: flags.k, dimensions });
}
