import { checkKnownOptions, quoteAll } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { fingerprint } from '../base/hash.js';
import { groupBy } from '../metrics/splits.js';
import { groupIndices } from '../numeric/indices.js';
import { selectRows, toRows } from '../numeric/rows.js';
import { checkNames, nameKey } from './names.js';
import type { SemanticSpace } from './space.js';
import { didYouMean, suggestSpellings } from './spelling.js';

/** Each activity's attributes: values by name, where one left out is 0, or a list of values. */
export type AttributeTable = Readonly<
  Record<string, Readonly<Record<string, number | boolean>> | readonly (number | boolean)[]>
>;

/** Options of {@link buildAttributeSpace}. */
export interface AttributeOptions {
  /** The attributes in column order. Default: as they first appear in the table. */
  attributes?: readonly string[];
}

/** A space that knows only the activities of its table. */
export interface AttributeSpace extends SemanticSpace {
  /** What each column of a meaning rates. */
  readonly attributes: readonly string[];
}

/** Options of {@link checkAttributes}. */
export interface AttributeCheckOptions {
  /** The activities that have training data. Default: all of the table's. */
  seen?: readonly string[];
}

/** What a model cannot learn from an attribute table (Matsuki et al., section 5.2). */
export interface AttributeReport {
  /** Attributes that no seen activity has, each with the unseen activities that rely on it. */
  absent: {
    /** The attribute's name. */
    attribute: string;
    /** The unseen activities that have it. */
    activities: string[];
  }[];
  /** Attributes that all seen activities have to the same degree, so that no data varies them. */
  constant: string[];
  /** Groups of activities whose rows are the same. */
  identical: string[][];
  /** Groups of activities whose rows differ in nothing but absent and constant attributes. */
  indistinguishable: string[][];
}

/** One activity of a table. Its `place`, such as `'line 4'`, is for error messages. */
export interface AttributeRow {
  name: string;
  values: readonly number[];
  place?: string;
}

/**
 * Gives each activity the attribute values that you list. Names match whatever their case and
 * however their words are joined. The id depends on the attributes and not on the activities, so a
 * saved model accepts the same table with more rows.
 *
 * @example
 * const space = buildAttributeSpace({
 *   stay: { still: 1 },
 *   walk: { moving: 1, intensity: 0.4 },
 *   'stair up': { moving: 1, intensity: 0.6, rising: 1 },
 * });
 * space.embed('Stair_Up').vectors.data; // [0, 1, 0.6, 1]
 */
export function buildAttributeSpace(
  table: AttributeTable,
  options: AttributeOptions = {},
): AttributeSpace {
  checkKnownOptions('buildAttributeSpace', options, { attributes: true });
  const entries = Object.entries(table ?? {});
  if (Array.isArray(table) || entries.some(([, row]) => typeof row !== 'object' || !row)) {
    throw new HarError(
      'input',
      'An attribute table must map each activity to its attributes, like { walk: { moving: 1 } }. For CSV text, use parseAttributeSpace.',
    );
  }
  const attributes = options.attributes ?? listAttributes(entries.map(([, row]) => row));
  checkNames(attributes, 'attributes');
  const rows = entries.map(([name, row]) => ({ name, values: readRow(name, row, attributes) }));
  return createAttributeSpace(attributes, rows, 'The attribute table');
}

/** The space of a table whose values are already checked. */
export function createAttributeSpace(
  attributes: readonly string[],
  rows: readonly AttributeRow[],
  source: string,
): AttributeSpace {
  if (rows.length === 0 || attributes.length === 0) {
    throw new HarError(
      'input',
      `${source} needs at least one activity and one attribute, but has ${rows.length} and ${attributes.length}.`,
    );
  }
  refuseTwins(source, attributes);
  const [activities, places] = [rows.map(({ name }) => name), rows.map(({ place }) => place)];
  refuseTwins(source, activities, places);
  const rowOf = new Map(activities.map((name, row) => [nameKey(name), row]));
  const table = toRows(rows.map(({ values }) => values));
  const isGraded = table.data.every((value) => value >= 0 && value <= 1);
  return {
    id: `attributes@1:${fingerprint(...attributes.map(nameKey), isGraded ? '0 to 1' : 'any')}`,
    activities,
    attributes: [...attributes],
    embed(name) {
      const row = rowOf.get(nameKey(String(name)));
      if (row === undefined) throw notListed(String(name), activities, source);
      return {
        vectors: selectRows(table, [row]),
        terms: [activities[row]],
        attributeColumns: isGraded ? attributes.length : 0,
      };
    },
  };
}

function listAttributes(rows: readonly AttributeTable[string][]): string[] {
  if (rows.some(Array.isArray)) {
    throw new HarError(
      'input',
      'Rows that are lists need the names of their columns: pass { attributes: ["moving", ...] }.',
    );
  }
  const names = rows.flatMap((row) => Object.keys(row));
  return groupBy(names, nameKey).map(([first]) => first);
}

function readRow(
  name: string,
  row: AttributeTable[string],
  attributes: readonly string[],
): number[] {
  const place = `Activity ${JSON.stringify(name)}`;
  const values = Array.isArray(row) ? Array.from(row) : inColumnOrder(place, row, attributes);
  if (values.length !== attributes.length) {
    throw new HarError(
      'input',
      `${place}: expected ${attributes.length} values, one for each attribute, but found ${values.length}.`,
    );
  }
  return values.map((value: unknown, column) => {
    if (typeof value === 'boolean') return Number(value);
    if (typeof value === 'number' && Number.isFinite(Math.fround(value))) return value;
    const seen = typeof value === 'string' ? `"${value}"` : String(value);
    throw new HarError(
      'input',
      `${place}: "${attributes[column]}" must be a finite number, true or false, but is ${seen}.`,
    );
  });
}

function inColumnOrder(place: string, row: object, attributes: readonly string[]): unknown[] {
  refuseTwins(place, Object.keys(row));
  const keys = attributes.map(nameKey);
  const values: unknown[] = attributes.map(() => 0);
  for (const [name, value] of Object.entries(row)) {
    const column = keys.indexOf(nameKey(name));
    if (column >= 0) values[column] = value;
    else throw new HarError('input', `${place}: "${name}" is none of ${quoteAll(attributes)}.`);
  }
  return values;
}

function refuseTwins(source: string, names: readonly string[], places: unknown[] = []): void {
  const twins = groupIndices(names.keys(), (i) => nameKey(names[i])).find((it) => it.length > 1);
  if (!twins) return;
  const [a, b] = twins.map((i) => JSON.stringify(names[i]) + (places[i] ? ` (${places[i]})` : ''));
  const problem = `${source} lists one name twice, as ${a} and ${b}. Remove or rename one.`;
  throw new HarError('input', problem);
}

function notListed(name: string, activities: readonly string[], source: string): HarError {
  const listed = `${quoteAll(activities.slice(0, 20))}${activities.length > 20 ? ' and more' : ''}`;
  const advice =
    didYouMean(suggestSpellings(name, activities)) || ` It lists ${listed}. Add a row.`;
  return new HarError(
    'unknown-name',
    `${source} has no activity ${JSON.stringify(name)}.${advice}`,
  );
}

/**
 * Finds the attributes that the seen activities cannot teach, and the activities that therefore
 * cannot be told apart.
 *
 * @example
 * const space = paperAttributes('hasc');
 * checkAttributes(space, { seen: ['stay', 'walk', 'jog', 'skip'] }).absent;
 * // [{ attribute: 'Stairs', activities: ['Stair up', 'Stair down'] }]
 */
export function checkAttributes(
  space: AttributeSpace,
  options: AttributeCheckOptions = {},
): AttributeReport {
  checkKnownOptions('checkAttributes', options, { seen: true });
  const { seen = space.activities } = options;
  checkNames(seen, 'seen');
  if (!space.attributes || seen.length === 0) {
    throw new HarError('input', 'checkAttributes needs an attribute space and a seen activity.');
  }
  const { attributes, activities } = space;
  const rowOf = (name: string): Float32Array => space.embed(name).vectors.data;
  const rows = activities.map(rowOf);
  const seenRows = seen.map(rowOf);
  const columns = attributes.map((_, column) => column);
  const varies = (c: number): boolean => seenRows.some((row) => row[c] !== seenRows[0][c]);
  const fixed = columns.filter((c) => !varies(c));
  return {
    absent: fixed
      .filter((c) => seenRows[0][c] === 0)
      .map((c) => ({
        attribute: attributes[c],
        activities: activities.filter((_, r) => rows[r][c] !== 0),
      })),
    constant: fixed.filter((c) => seenRows[0][c] !== 0).map((c) => attributes[c]),
    identical: groupAlike(activities, rows, columns),
    indistinguishable: groupAlike(activities, rows, columns.filter(varies)),
  };
}

function groupAlike(names: readonly string[], rows: Float32Array[], columns: number[]): string[][] {
  return groupIndices(names.keys(), (r) => columns.map((c) => rows[r][c]).join())
    .filter((group) => group.length > 1)
    .map((group) => group.map((r) => names[r]));
}
