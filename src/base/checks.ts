import { HarError } from './error.js';

/** Refuses a numeric option that is not finite and above zero. */
export function checkPositive(name: string, value: number): void {
  if (!(Number.isFinite(value) && value > 0)) refuse(name, 'a number above 0', value);
}

/** Refuses a numeric option that is not finite or is outside `least` to `most`. */
export function checkRange(name: string, value: number, least: number, most = Infinity): void {
  if (Number.isFinite(value) && value >= least && value <= most) return;
  refuse(name, `a number ${range(least, most)}`, value);
}

/** Refuses an option that is not a whole number from `least` to `most`. */
export function checkInteger(name: string, value: number, least: number, most = Infinity): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  refuse(name, `a whole number ${range(least, most)}`, value);
}

/** Refuses an option that is none of `choices`. */
export function checkChoice(name: string, value: unknown, choices: readonly string[]): void {
  if (choices.includes(value as string)) return;
  refuse(name, `one of ${quoteAll(choices)}`, JSON.stringify(value));
}

/** The keys of a type of options, listed so that the compiler notices one that is left out. */
export type OptionNames<Options> = Record<keyof Options, true>;

/** Under this key a preset keeps its options. It may serve several functions, each with some. */
export const FROM_PRESET = Symbol.for('zeroshot-har/preset');

/** Refuses what is no object of options, or holds one that `taker` would otherwise ignore. */
export function checkKnownOptions(taker: string, options: unknown, known: object): void {
  const names = Object.keys(known);
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    const problem = `${taker} takes options like { ${names[0]}: ... }, but was given ${JSON.stringify(options)}.`;
    throw new HarError('input', problem);
  }
  const preset = (options as { [FROM_PRESET]?: Record<string, unknown> })[FROM_PRESET];
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || names.includes(name) || value === preset?.[name]) continue;
    throw new HarError('input', `${taker} has no option "${name}". It takes ${names.join(', ')}.`);
  }
}

/** Names for an error message: `"a", "b", "c"`. */
export function quoteAll(names: readonly string[]): string {
  return names.map((name) => JSON.stringify(name)).join(', ');
}

function range(least: number, most: number): string {
  return most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`;
}

function refuse(name: string, expected: string, found: unknown): never {
  throw new HarError('input', `${name} must be ${expected}, but is ${String(found)}.`);
}

/** Refuses two lists that should hold one entry per item, but are empty or differ in length. */
export function checkPaired(
  firstName: string,
  first: ArrayLike<unknown>,
  secondName: string,
  second: ArrayLike<unknown>,
): void {
  if (first.length !== second.length) {
    throw new HarError(
      'input',
      `${firstName} has ${first.length} entries but ${secondName} has ${second.length}; they must pair up.`,
    );
  }
  if (first.length === 0) {
    throw new HarError('input', `${firstName} and ${secondName} are empty: nothing to score.`);
  }
}
