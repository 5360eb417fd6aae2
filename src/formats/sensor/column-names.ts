import { canonicalUnit } from '../../signal/units.js';
import { FILLER, type Sensor, SENSOR_LETTERS, SENSOR_WORDS, TIME_UNITS } from './vocabulary.js';

/** What a column's name says. */
export interface ColumnName {
  /** As written. */
  text: string;
  /** Its words in lower case, without the unit, joined by spaces. */
  words: string;
  /** The unit as written. */
  unit?: string;
  /** `'x'`, `'y'` or `'z'`, if it is an axis. */
  axis?: string;
  /** Its words without the axis and without filler. */
  stem: string;
}

const LONGEST_NAME = 200;
const BRACKETED = /\[([^\]]*)\]|\(((?:[^()]|\([^()]*\))*)\)/g;
const AXIS = /^[xyz]$/;

/** Splits `accelX_raw` or `Acceleration x` into lower-case words. */
export function wordsOf(text: string): string[] {
  const spaced = text
    .slice(0, LONGEST_NAME)
    .replace(/(?<=[\p{Ll}\p{Lo}\d])(?=\p{Lu})|(?<=[XYZ])(?=\p{Lu}\p{Ll})/gu, ' ');
  return spaced.toLowerCase().match(/[\p{L}\p{M}\d]+/gu) ?? [];
}

/** Reads a header cell, and the cell below it if the file has a row of units. */
export function parseColumnName(text: string, unitBelow?: string): ColumnName {
  const { name, unit } = splitUnit(text.slice(0, LONGEST_NAME));
  const words = wordsOf(name);
  const parts = words.some((word) => AXIS.test(word)) ? words : words.flatMap(splitAxis);
  const axes = parts.filter((part) => AXIS.test(part));
  const axis = axes.length === 1 ? axes[0] : undefined;
  const stem = parts.filter((part) => part !== axis && !FILLER.test(part)).join(' ');
  return {
    text,
    words: words.join(' '),
    unit: unit || unbracketed(unitBelow ?? '') || undefined,
    axis,
    stem,
  };
}

/** The sensor that some words name, and the words left over. */
export function sensorIn(words: string): { sensor: Sensor; rest: string } | undefined {
  const spaced = words.replace(/(?<=\p{L})(?=\d)/gu, ' ');
  const [pattern, sensor] = SENSOR_WORDS.find(([known]) => known.test(spaced)) ?? [];
  if (!pattern || !sensor) return undefined;
  const rest = spaced.replace(new RegExp(pattern, 'g'), ' ').replace(/ +(?=\d)/g, '');
  return { sensor, rest: wordsOf(rest).join(' ') };
}

/** How many of a unit of time make a second, or `undefined` if it is no such unit. */
export function ticksPerSecond(unit: string): number | undefined {
  return TIME_UNITS.find(([pattern]) => pattern.test(unit.toLowerCase()))?.[1];
}

/** Whether a cell of a header holds a unit of motion or time, and nothing else. */
export function isUnit(cell: string): boolean {
  const unit = unbracketed(cell);
  return isMotionUnit(unit) || ticksPerSecond(unit) !== undefined;
}

/** A lone `t` is the time far more often than the tesla. */
function isMotionUnit(text: string): boolean {
  return canonicalUnit(text) !== undefined && !/^(?:t|-.*|g.?force)$/i.test(text);
}

function unbracketed(cell: string): string {
  const unit = cell.replace(/^\[(.*)\]$|^\((.*)\)$/, '$1$2').trim();
  return /^(?:-|no_?units?|none|n\/a)$/i.test(unit) ? '' : unit;
}

function splitUnit(text: string): { name: string; unit?: string } {
  const brackets = [...text.matchAll(BRACKETED)].filter(([whole]) => !/^.[xyz].$/i.test(whole));
  const bracket = brackets.findLast(([whole]) => isUnit(whole)) ?? brackets.at(-1);
  if (bracket && !/^.\d+.$/.test(bracket[0])) {
    return { name: text.replace(bracket[0], ' '), unit: unbracketed(bracket[0]) };
  }
  // After an axis a unit may stand bare: acc_x_g, gyro x rad/s, gyro_x_deg_s.
  for (const { index } of text.matchAll(/[ _/,-]+/g)) {
    const name = text.slice(0, index);
    const unit = text
      .slice(index)
      .replace(/^[ _/,-]+(?:in )?/, '')
      .replace(/_(?:per_)?/g, '/');
    const hasAxis = wordsOf(name)
      .flatMap(splitAxis)
      .some((word) => AXIS.test(word));
    if (hasAxis && isMotionUnit(unit)) return { name, unit };
  }
  return { name: text };
}

/** Splits a word that runs a sensor and an axis together, as `accx`, `gx` and `xaccel` do. */
function splitAxis(word: string): string[] {
  const isSensor = (part: string): boolean =>
    part === 'axis' || SENSOR_LETTERS.has(part) || sensorIn(part) !== undefined;
  if (word.length < 2 || word === 'gravity') return [word];
  const [, before, axis, number] = /^(.+)([xyz])(\d*)$/.exec(word) ?? [];
  if (axis && (isSensor(before) || /^(?:f|as|h)$/.test(before)))
    return [before, axis, number].filter(Boolean);
  if (AXIS.test(word[0]) && word.length > 3 && isSensor(word.slice(1)))
    return [word[0], word.slice(1)];
  return /^[xyz]\d+$/.test(word) ? [word[0], word.slice(1)] : [word];
}
