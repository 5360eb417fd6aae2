import { HarError } from '../base/error.js';
import { withWorkers } from '../node/threads/with-workers.js';
import type { Workers } from '../base/jobs.js';
import { preset, type PresetName } from '../papers/presets.js';

/** The flags that choose a method, in `train` and `evaluate`. */
export interface ModelFlags {
  /** A paper's method. */
  preset?: PresetName;
  /** `lexicon`, `word`, `expanded` or the path of an attribute table. */
  space?: string;
  /** The number of neighbor words. */
  k?: number;
  /** Seeds all randomness. */
  seed: number;
  /** How many threads work. */
  workers: number;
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
