import { type DateOrder, parseTime } from '../table/dates.js';
import { canonicalUnit } from '../../signal/units.js';

/** What the lines above a table say. */
export interface Preamble {
  rateHz?: number;
  dateOrder?: DateOrder;
  /** Units of motion on a line such as `Units: g`. */
  units: string[];
  /** The date and time of the first sample, as written. */
  start?: string;
}

const NUMBER = String.raw`[^\w\n]{0,6}(\d+(?:\.\d+|,\d+(?= ?k?hz))?) ?`;
const RATES = [
  String.raw`(?:sampl[a-z]*|output|update|data|measurement)[ _-]?(?:rate|freq[a-z]*)(?:[ _([]*hz)?${NUMBER}(k?hz|$|(?=,))`,
  String.raw`^\W*(?:rate|freq[a-z]*|fs|odr)(?:[ _([]*hz)?${NUMBER}(k?hz|$)`,
  String.raw`^(?!\W*(?:filter|cut|band|low|high|notch)).*?\b(?<!(?:filter[a-z]*|pass|off) )(?:at|rate|fs|sampled)${NUMBER}(k?hz)`,
];
const INTERVAL = String.raw`(?:sampl[a-z]*[ _-]?(?:interval|period)|^\W*interval)${NUMBER}(ms|s)\b`;

/** Finds the rate, the start, the units and the date format in free text. */
export function parsePreamble(text: string): Preamble {
  const format = /date format\W*([dmy])/i.exec(text)?.[1].toLowerCase();
  const date = /^\W*start[ _]?date[ :,=]+(.+)/im.exec(text)?.[1];
  const time = /^\W*start(?:[ _]?time)?[ :,=]+(\d.*)/im.exec(text)?.[1];
  const units = [...text.matchAll(/^\W*(?:\w+[ _])?units?[ :,=]+(.+)/gim)].map((match) => match[1]);
  return {
    rateHz: statedRate(text),
    dateOrder: (['dmy', 'mdy', 'ymd'] as const).find((order) => order[0] === format),
    units: units.filter((unit) => canonicalUnit(unit)),
    start: time && (date ? `${date} ${time}` : time),
  };
}

/** The stated start in seconds, or 0 if there is none. */
export function startTime(
  { start }: Preamble,
  order: DateOrder | undefined,
  place: string,
): number {
  const time = parseTime(start ?? '', order, place);
  return time ? time.minute + time.seconds : 0;
}

function statedRate(text: string): number | undefined {
  const find = (pattern: string): [number, string] | undefined => {
    const match = new RegExp(pattern, 'im').exec(text);
    const value = Number(match?.[1].replace(',', '.'));
    return match && value > 1e-6 && value < 1e6 ? [value, match[2].toLowerCase()] : undefined;
  };
  const rate = RATES.map(find).find(Boolean);
  if (rate) return rate[0] * (rate[1] === 'khz' ? 1000 : 1);
  const interval = find(INTERVAL);
  return interval && (interval[1] === 'ms' ? 1000 : 1) / interval[0];
}
