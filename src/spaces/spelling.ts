import { quoteAll } from '../base/checks.js';

/**
 * The candidates that `word` is most likely a misspelling of: those fewest edits away, in their own
 * order, which for a vocabulary is by frequency.
 */
export function suggestSpellings(
  word: string,
  candidates: Iterable<string>,
  mostEdits = 3,
): string[] {
  const typed = word.toLowerCase();
  let limit = Math.min(mostEdits, typed.length < 5 ? 1 : typed.length < 12 ? 2 : 3);
  let best: string[] = [];
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) > limit) continue;
    const edits = editDistance(typed, candidate.toLowerCase(), limit);
    if (edits < limit) [limit, best] = [edits, []];
    if (edits === limit) best.push(candidate);
  }
  return best.slice(0, 3);
}

/** The end of an error message, with its leading space; empty when there is nothing to suggest. */
export function didYouMean(suggestions: readonly string[]): string {
  if (suggestions.length === 0) return '';
  const others = suggestions.length > 1 ? `${quoteAll(suggestions.slice(0, -1))} or ` : '';
  return ` Did you mean ${others}${quoteAll(suggestions.slice(-1))}?`;
}

/**
 * Edits that turn `a` into `b`, or Infinity past `limit`. Swapping neighbors is one edit, and
 * doubling or undoubling a letter, the commonest slip in -ing forms, is half of one.
 */
function editDistance(a: string, b: string, limit: number): number {
  const gap = (text: string, i: number): number => (text[i - 1] === text[i - 2] ? 0.5 : 1);
  let older: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    let least = i;
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(
        previous[j] + gap(a, i),
        row[j - 1] + gap(b, j),
        previous[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1),
        swapped ? older[j - 2] + 1 : Infinity,
      );
      least = Math.min(least, row[j]);
    }
    if (least > limit) return Infinity;
    [older, previous] = [previous, row];
  }
  return previous[b.length];
}
