import { HarError } from '../base/error.js';
import { quote } from '../formats/bytes/text.js';

/**
 * The lower-case words of an activity's name, however it is spelled.
 *
 * @example
 * nameWords('Stair_Up'); // ['stair', 'up']
 * nameWords('walkFast'); // ['walk', 'fast']
 */
export function nameWords(name: string): string[] {
  // Compiling the patterns below takes milliseconds at start-up, and most names need none.
  if (/^[a-z]+( [a-z]+)*$/.test(name)) return name.split(' ');
  const spaced = name
    .normalize('NFKC')
    .replace(/(\p{L})['’]s(?!\p{L})/giu, '$1')
    .replace(/(\p{L})['’](?=\p{L})/gu, '$1')
    .replace(/(\p{Ll})(?=\p{Lu})/gu, '$1 ')
    .replace(/(\p{Lu})(?=\p{Lu}\p{Ll}{2}|\p{Lu}(?!s)\p{Ll})/gu, '$1 ');
  return spaced.toLowerCase().match(/[\p{L}\p{M}]+|\p{N}+(?:\.\p{N}+)?/gu) ?? [];
}

/** Equal for names that differ only in case and in how their words are joined. */
export function nameKey(name: string): string {
  // A mark between two numbers keeps "lift 1 2" apart from "lift 12".
  const spaced = nameWords(name).join(' ');
  return spaced.replace(/(\p{N}) (?=\p{N})/gu, '$1_').replaceAll(' ', '') || name.trim();
}

/** Whether a word looks like an -ing form: "walking" does, and "ring" does not. */
export function isIngForm(word: string): boolean {
  return /[aeiouy].*ing$/.test(word);
}

/** Refuses anything but a list of names. */
export function checkNames(names: readonly string[], what = 'activities'): void {
  if (Array.isArray(names) && names.every((name) => typeof name === 'string')) return;
  const expected = `${what} must be an array of names, like ["walk", "open door"]`;
  if (!Array.isArray(names)) throw new HarError('input', `${expected}, but is ${sketch(names)}.`);
  const stranger = names.find((name) => typeof name !== 'string');
  throw new HarError('input', `${expected}, but holds ${sketch(stranger)}.`);
}

/** An object is not spelled out, since it may be a whole vocabulary. */
function sketch(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  return Object(value) === value
    ? `an ${Array.isArray(value) ? 'array' : 'object'}`
    : String(value);
}
