import { InvalidArgumentError } from 'commander';

/** Parses a flag's value as a number above 0. */
export function positive(text: string): number {
  const value = Number(text);
  if (Number.isFinite(value) && value > 0) return value;
  throw new InvalidArgumentError('Expected a number above 0, like 2.5.');
}

/** Parses any number. */
export function finite(text: string): number {
  if (text.trim() && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Expected a number, like -0.5.');
}

/** A parser of whole numbers from `least` up. */
export function whole(least: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number of at least ${least}.`);
  };
}

/** Parses names with commas between them. A repeated flag adds to the earlier ones. */
export function nameList(text: string, earlier: string[] = []): string[] {
  const given = text.split(',').flatMap((name) => name.trim() || []);
  if (given.length > 0) return [...new Set([...earlier, ...given])];
  throw new InvalidArgumentError('Expected names with commas between them.');
}
