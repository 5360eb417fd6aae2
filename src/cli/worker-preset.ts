import { preset, type PresetName } from '../papers/presets.js';

/** Makes a preset's parts in each thread of `--workers`. */
export default function presetParts(name?: PresetName): object {
  return name === undefined ? {} : preset(name);
}
