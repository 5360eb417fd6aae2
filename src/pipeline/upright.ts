import { checkChoice } from '../base/checks.js';
import { HarError } from '../base/error.js';
import type { AnyExtractor } from '../features/extractor.js';
import type { TimedWindows } from '../signal/windower.js';

/**
 * Which way is up on the device: the axis that reads +1 g when the wearer stands with hanging arms,
 * or `'walking'` to learn it from the wearer's walking as the samples go by.
 */
export type Upright = 'walking' | `${'' | '+' | '-'}${'x' | 'y' | 'z'}`;

export const UPRIGHTS = ['walking', 'x', 'y', 'z', '+x', '+y', '+z', '-x', '-y', '-z'] as const;

/** Refuses an upright that is none, or that these features would ignore. */
export function checkUpright(upright: Upright, features: AnyExtractor): void {
  checkChoice('The upright option', upright, UPRIGHTS);
  if (features.followUpright) return;
  throw new HarError('unsupported', 'These features make no use of which way is up.', {
    option: 'upright',
    advice: 'Leave out the upright option, or use features that include the encoder.',
  });
}

/** Gives each window of one wearer's stream its upright. The windows must come in order. */
export function uprightMarker({
  upright,
  features,
}: {
  upright?: Upright;
  features: AnyExtractor;
}): <Marked extends TimedWindows>(windows: Marked) => Marked {
  let follow: ((windows: TimedWindows) => Float32Array) | undefined;
  return (windows) => {
    if (upright === undefined) return windows;
    if (upright === 'walking') {
      follow ??= features.followUpright?.(windows);
      return { ...windows, upright: follow?.(windows) };
    }
    const [axis, sign] = ['xyz'.indexOf(upright.slice(-1)), upright.startsWith('-') ? -1 : 1];
    const vectors = new Float32Array(3 * windows.offsets.length);
    return { ...windows, upright: vectors.map((_, i) => (i % 3 === axis ? sign : 0)) };
  };
}
