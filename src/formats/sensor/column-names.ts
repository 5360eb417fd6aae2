import { canonicalUnit } from '../../signal/units.js';

// Each pattern is tried on a name's words, in lower case and joined by spaces.

/** The three-axis sensors that the library knows by name. */
export const SENSORS = ['acc', 'linear_acc', 'gravity', 'gyro', 'mag'] as const;

/** One of {@link SENSORS}. */
export type Sensor = (typeof SENSORS)[number];

const ACC =
  '(?:acc|accl|acce|accel|ac+el[eé]ra[a-zçãó]+|accélération|ac+elerom[a-z]+|beschleunigung|versnelling)';
const LINEAR = '(?:lin|lineare?|linéaire|lineal|user|free|body|dynamic)';

/** The first pattern that matches names the sensor. */
const SENSOR_WORDS: readonly (readonly [RegExp, Sensor | undefined])[] = [
  [/\b(?:bias|offset|accuracy|variance|std|covariance|vector|angular acc[a-z]*)\b/, undefined],
  [new RegExp(`\\b(?:${LINEAR} ?${ACC}|${ACC} (?:${LINEAR}|without g[a-z]*))\\b`), 'linear_acc'],
  [new RegExp(`\\b${ACC} (?:with|including) g[a-z]*\\b|\\bg ?f(?:orce)?\\b`), 'acc'],
  [/\b(?:grav|gravity|schwerkraft)\b/, 'gravity'],
  [new RegExp(`\\b(?:total ?)?${ACC}\\b`), 'acc'],
  [
    /\b(?:gyr|gyro|g[iy]ros[ck]op[a-z]*|rotation ?rate|ang(?:ular)? ?(?:vel[a-z]*|rate|speed))\b/,
    'gyro',
  ],
  [/\b(?:mag|magn|magnet[a-z]*)\b/, 'mag'],
];

/** What a letter before an axis stands for, as in `ax` or `gyro`'s `gx`. */
export const SENSOR_LETTERS: ReadonlyMap<string, Sensor> = new Map([
  ['a', 'acc'],
  ['ac', 'acc'],
  ['la', 'linear_acc'],
  ['g', 'gyro'],
  ['gy', 'gyro'],
  ['w', 'gyro'],
  ['m', 'mag'],
  ['b', 'mag'],
]);

/** Words that tell no sensor from another. */
const FILLER = /^(?:axis|achse|values?|val|data|sensor|cal|calibrated|field|raw|in)$/;

/** Where a sensor is worn. */
export const BODY_PLACE =
  /^(?:left|right|upper|lower|wrist|hand|arm|forearm|torso|chest|back|waist|hip|thigh|leg|knee|shin|shank|ankle|foot|shoe|head|neck|pocket|belt|watch)$/;

/** A column of time. */
export const TIME_NAME =
  /^(?:t|ts|s|ms|us|ns|utc|unix|t [a-z]+)$|timestamps?\b|(?:\b|date|unix|up|run)(?:times?|stamp|epoch|elapsed|date|clock|(?:milli|micro|nano|[mun])?sec(?:ond)?s?|millis|micros|nanos|zeit(?:stempel)?|temps|tiempo|tempo|tijd|datum)\b/;

/** A column of the time since the row before. */
export const STEP_NAME =
  /^dt\b|^(?:delta|(?:time|t) (?:delta|diff[a-z]*|step|interval))(?: (?:t|time))?(?: [mun]?s)?$/;

/** A column that names the activity. Earlier patterns are preferred. */
export const LABEL_NAMES = [
  /^(?:(?:activity|class|true) ?)?labels?(?: (?:name|id))?$/,
  /^(?:act|activity|class|action|exercise|gesture|behaviou?r)(?: ?(?:name|id|code|type))?$/,
  /^(?:gt|ground ?truth|target|category|aktivität)$/,
];

/** A column that names the wearer. */
export const SUBJECT_NAME =
  /^(?:(?:subject|subj|user|participant|person|volunteer|patient)(?: ?(?:id|name|code|no|number))?|pid)$/;

/** A column that counts rows or keeps the books. */
export const BOOKKEEPING_NAME =
  /^(?:|i|n|no|nr|num|number|count|line|year|month|day|hours?|min|minutes?|unnamed \d+|level \d)$|^(?:(?:sample|packet|frame|row|record|seq|sequence|logging|session|trial|run|device|sensor|recording|experiment) ?)+(?:s|id|no|nr|num|number|count)?$|\b(?:index|idx|counter|id|status|accuracy|notes?|comments?|remarks?|markers?|annotations?|events?|timezone)$/;

/** A column that sums up an epoch of acceleration. */
export const EPOCH_NAME =
  /^(?:enmoa?|angle ?[xyz]|[hb]fen|mims|mvpa|moderate vigorous|activity counts|cpm)\b|^(?:acc[a-z]* )?(?:x (?:mean|avg)|(?:mean|avg) x)$|^acc[a-z]* (?:mean|avg)$/;

/** A column that only restates a triad's length. */
export const MAGNITUDE_NAME =
  /\b(?:abs|absolute?|magnitude|norm|resultant|total|svm|vm|betrag)\b|^(?:[awb] ?t|tg ?f|g ?f ?total)$/;

/** Units of time, with how many of each make a second. */
const TIME_UNITS: readonly (readonly [RegExp, number])[] = [
  [/^(?:s|secs?|seconds?|sekunden)$/, 1],
  [/^(?:ms|msecs?|millis|milli ?sec(?:ond)?s?)$/, 1e3],
  [/^(?:[uµμ]s|[uµμ]secs?|micros|micro ?sec(?:ond)?s?)$/, 1e6],
  [/^(?:ns|nsecs?|nanos|nano ?sec(?:ond)?s?)$/, 1e9],
  [/^(?:min|mins|minutes?)$/, 1 / 60],
  [/^(?:h|hrs?|hours?)$/, 1 / 3600],
];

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
  const { name, unit } = splitUnit(
    text.slice(0, LONGEST_NAME).replace(/[（）［］]/g, (bracket) => bracket.normalize('NFKC')),
  );
  const words = wordsOf(name);
  const parts = words.some((word) => AXIS.test(word)) ? words : words.flatMap(splitAxis);
  const axes = parts.filter((part) => AXIS.test(part));
  const axis = axes.length === 1 ? axes[0] : undefined;
  const stem = parts.filter((part) => part !== axis && !FILLER.test(part)).join(' ');
  const stated = unit || unbracketed(unitBelow ?? '') || undefined;
  return { text, words: words.join(' '), unit: stated, axis, stem };
}

/** The sensor that some words name, and the words left over. */
export function sensorIn(words: string): { sensor: Sensor; rest: string } | undefined {
  const spaced = words.replace(/(?<=\p{L})(?=\d)/gu, ' ');
  const [pattern, sensor] = SENSOR_WORDS.find(([known]) => known.test(spaced)) ?? [];
  if (!pattern || !sensor) return undefined;
  const rest = spaced.replace(new RegExp(pattern, 'g'), ' ').replace(/ +(?=\d)/g, '');
  return { sensor, rest: wordsOf(rest).join(' ') };
}

/** The sensor that the name of a file or a stream tells, as `Gyroscope` does. */
export function sensorInName(name: string): Sensor | undefined {
  return sensorIn(wordsOf(name).join(' '))?.sensor;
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
    const hasAxis = wordsOf(name).some((word) => splitAxis(word).some((part) => AXIS.test(part)));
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
