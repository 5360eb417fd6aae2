/** The mark before the decimals. Where it is not known, either is accepted. */
export type DecimalMark = '.' | ',' | undefined;

const PLAIN = /^[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?$/i;
const GROUPED = /^[+-]?[1-9]\d{0,2}([.,'’ \u00a0\u202f])\d{3}(?:\1\d{3})*(?:(?!\1)([.,])\d+)?$/;
const ONE_GROUP = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const MISSING = /^(?:|[+-]?nan|na|#?n\/a|<na>|null|none|nil|undefined|-+|[–—?.])$/i;

/** Whether a cell says that there is no value. */
export function isMissing(cell: string): boolean {
  return MISSING.test(cell);
}

/** A numeric cell spelled as JavaScript spells numbers, or `undefined` if it is no number. */
export function plainNumber(cell: string, mark?: DecimalMark): string | undefined {
  const text = cell.replace('−', '-');
  const group = GROUPED.exec(text)?.[1];
  const isDecimal = ONE_GROUP.test(text) && (mark ?? group) === group;
  if (group !== undefined && !isDecimal) return text.replaceAll(group, '').replace(',', '.');
  return PLAIN.test(text) ? text.replace(',', '.') : undefined;
}

/** The number in a cell, or `NaN` if it holds none. */
export function parseNumber(cell: string, mark?: DecimalMark): number {
  return Number(plainNumber(cell, mark));
}

/** Whether a cell holds a number, however it is spelled. */
export function isNumber(cell: string): boolean {
  return plainNumber(cell) !== undefined;
}

/**
 * The decimal mark that these cells show. `doubtful` is a cell such as `1,234` when nothing tells
 * whether it is a little over one or over a thousand.
 */
export function detectDecimalMark(
  cells: readonly string[],
  separator: string,
): { mark: DecimalMark; doubtful?: string } {
  const marks = new Set(cells.filter((cell) => !ONE_GROUP.test(cell)).map(markIn));
  const [hasPoint, hasComma] = [marks.has('.'), marks.has(',')];
  if (hasPoint !== hasComma) return { mark: hasComma ? ',' : '.' };
  if (hasPoint || cells.some((cell) => /^[+-]?\d{4,}$/.test(cell))) return { mark: undefined };
  // Between semicolons the comma is the usual decimal mark, and it is the point that is in doubt.
  const [usual, other] = separator === ';' ? ([',', '.'] as const) : (['.', ','] as const);
  const isPlausible = other === ',' || cells.some((cell) => /^[+-]?\d+$/.test(cell));
  const doubtful = cells.find((cell) => ONE_GROUP.test(cell) && cell.includes(other));
  if (doubtful === undefined)
    return { mark: cells.some((cell) => ONE_GROUP.test(cell)) ? usual : undefined };
  return { mark: undefined, doubtful: isPlausible ? doubtful : undefined };
}

function markIn(cell: string): string | undefined {
  if (!isNumber(cell)) return undefined;
  const [, group, decimal] = GROUPED.exec(cell) ?? [];
  return decimal ?? { '.': ',', ',': '.' }[group] ?? /[.,]/.exec(cell)?.[0];
}
