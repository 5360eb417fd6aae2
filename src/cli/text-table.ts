import { printable } from '../base/printable.js';

/** What a table can hold. Nothing is shown as a dash. */
export type Cell = string | number | null | undefined;

/** A cell as text; a number gets `decimals` places. */
export function cellText(cell: Cell, decimals: number): string {
  if (typeof cell === 'string') return printable(cell);
  return typeof cell === 'number' && !Number.isNaN(cell) ? cell.toFixed(decimals) : '-';
}

/** The lines of a table. Numbers get three decimals, so counts come as text; both stand to the right. */
export function textTable(header: readonly string[], rows: readonly (readonly Cell[])[]): string[] {
  const columns = header.map((title, index) => {
    const cells = rows.map((row) => row[index]);
    const texts = [title, ...cells].map((cell) => cellText(cell, 3));
    const width = texts.reduce((widest, text) => Math.max(widest, text.length), 0);
    const hasWords = cells.some((cell) => typeof cell === 'string' && /\D/.test(cell));
    return texts.map((text) => (hasWords ? text.padEnd(width) : text.padStart(width)));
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
