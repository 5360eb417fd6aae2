import { printable } from '../base/printable.js';

/** What a table can hold. Nothing is shown as a dash. */
export type Cell = string | number | null | undefined;

/** A cell as text; a number gets `decimals` places. */
export function cellText(cell: Cell, decimals: number): string {
  if (typeof cell === 'string') return printable(cell);
  return typeof cell === 'number' && !Number.isNaN(cell) ? cell.toFixed(decimals) : '-';
}

/**
 * The lines of a table with its numbers aligned to the right. They get three decimals, unless
 * their whole column is whole numbers and some are above 1, as counts are.
 */
export function textTable(header: readonly string[], rows: readonly (readonly Cell[])[]): string[] {
  const columns = header.map((title, index) => {
    const cells = rows.map((row) => row[index]);
    const numbers = cells.filter((cell) => typeof cell === 'number');
    const counts = numbers.every(Number.isInteger) && numbers.some((number) => number > 1);
    const texts = [title, ...cells].map((cell) => cellText(cell, counts ? 0 : 3));
    const width = texts.reduce((widest, text) => Math.max(widest, text.length), 0);
    return texts.map((text) => (numbers.length > 0 ? text.padStart(width) : text.padEnd(width)));
  });
  return columns[0].map((_, line) =>
    columns
      .map((column) => column[line])
      .join('  ')
      .trimEnd(),
  );
}

/** Like `'1 gap'` or `'2 gaps'`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
