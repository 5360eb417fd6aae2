import * as v from 'valibot';
import { HarError } from '../base/error.js';
import { parseState } from '../base/part.js';
import { createRows } from '../numeric/rows.js';
import {
  extractFeatures,
  wantedChannels,
  type AnyExtractor,
  type FeatureExtractor,
  type Features,
} from './extractor.js';

export const JOINED_KIND = 'zeroshot-har/joined-features@1';

/**
 * Several extractors as one, with their features side by side, frame by frame. They all get
 * every channel that one of them wants, at the highest rate that one of them wants.
 *
 * @example
 * const features = joinFeatures([motionFeatures(), statisticalFeatures(['min', 'max'])]);
 */
export function joinFeatures(extractors: readonly AnyExtractor[]): FeatureExtractor {
  if (!Array.isArray(extractors) || extractors.length === 0) {
    throw new HarError('input', 'joinFeatures needs a list of at least one feature extractor.');
  }
  const parts: AnyExtractor[] = [...extractors];
  const rateHz = Math.max(...parts.map((part) => part.wants?.rateHz ?? Infinity));
  const lengths = parts.flatMap(({ anyLength }) => (anyLength ? [anyLength] : []));
  const [least, most] = [0, 1].map((end) => lengths.map((range) => range[end]));
  return {
    kind: JOINED_KIND,
    ...(lengths.length === parts.length && { anyLength: [Math.max(...least), Math.min(...most)] }),
    wants: {
      channels(available) {
        const wanted = parts.flatMap((part) => wantedChannels(part, available));
        return available.filter(({ name }) => wanted.some((it) => it.name === name));
      },
      ...(rateHz < Infinity && { rateHz }),
    },
    followUpright: parts.find((part) => part.followUpright)?.followUpright,
    save: () => ({ parts: parts.map((part) => ({ kind: part.kind, state: part.save() })) }),
    extract: (windows) => sideBySide(parts.map((part) => extractFeatures(part, windows))),
  };
}

/** Rebuilds {@link joinFeatures} from a model file, with `loadPart` for each of its parts. */
export function loadJoined(
  state: unknown,
  loadPart: (saved: unknown) => FeatureExtractor,
): FeatureExtractor {
  const schema = v.object({ parts: v.pipe(v.array(v.unknown()), v.nonEmpty()) });
  return joinFeatures(parseState(JOINED_KIND, schema, state).parts.map((part) => loadPart(part)));
}

function sideBySide(parts: readonly Features[]): Features {
  const { rows, frames } = parts[0];
  if (parts.some((part) => part.frames !== frames)) {
    throw new HarError(
      'input',
      `Joined features must have equally many frames, but have ${parts.map((part) => part.frames).join(' and ')}.`,
    );
  }
  const columns = parts.reduce((sum, part) => sum + part.columns, 0);
  const result = createRows(rows, columns);
  let first = 0;
  for (const part of parts) {
    const width = part.columns / frames;
    for (let frame = 0; frame < rows * frames; frame++) {
      const values = part.data.subarray(frame * width, (frame + 1) * width);
      result.data.set(values, (frame * columns) / frames + first);
    }
    first += width;
  }
  if (frames > 1 || parts.every((part) => !part.aspects)) return { ...result, frames };
  const aspects = parts.map((part) => part.aspects ?? new Array<string>(part.columns).fill(''));
  return { rows, columns, data: result.data, frames, aspects: ([] as string[]).concat(...aspects) };
}
