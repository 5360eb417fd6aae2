/**
 * One line of CSV, with its line end. Text that a spreadsheet would run as a formula gets a leading
 * apostrophe, and a missing value is an empty cell.
 *
 * @example
 * csvLine([1.5, '=SUM(A1)', null]); // "1.5,'=SUM(A1),\n"
 */
export function csvLine(cells: readonly (string | number | null | undefined)[]): string {
  return `${cells.map(csvCell).join(',')}\n`;
}

function csvCell(value: string | number | null | undefined): string {
  if (typeof value !== 'string') return Number.isFinite(value) ? String(value) : '';
  const text = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/.test(value) ? `'${value}` : value;
  // Semicolons and tabs too, since some spreadsheets split at them.
  return /[",;\t\r\n]|^ | $/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
