import { HarError } from '../../base/error.js';
import { quote } from '../bytes/text.js';

// A zone is an offset such as '+05:30', or a name of the IANA database such as 'Europe/Berlin'.

const OFFSET =
  /(?:^|[ ([]|UTC|GMT) *([+-]|(?=\d\d:\d\d$))(\d\d?)(?::?([0-5]\d)(?::00)?|([.,]\d\d?))?(?![\d:])/i;
const IANA_NAME = /\b[A-Z][a-z]+(?:\/[A-Z][\w+-]+){1,2}|\bUS\/\w+/;
/** CST, IST and AST are left out, since each stands for several zones. */
const NAMES: readonly (readonly [RegExp, string])[] = [
  [/^(?:Z|UTC?|GMT|WET|Coordinated Universal|Greenwich)\b/i, '+00:00'],
  [/^(?:CET|MEZ|Central Europe(?:an)?|W\. Europe)\b/i, 'Europe/Berlin'],
  [/^Eastern(?: Standard| Daylight)? Time/i, 'America/New_York'],
  [/^Central(?: Standard| Daylight)? Time/i, 'America/Chicago'],
  [/^Mountain(?: Standard| Daylight)? Time/i, 'America/Denver'],
  [/^Pacific(?: Standard| Daylight)? Time/i, 'America/Los_Angeles'],
];
const ABBREVIATIONS =
  'BST+1 WEST+1 CEST+2 MESZ+2 EET+2 SAST+2 EEST+3 MSK+3 HKT+8 SGT+8 AWST+8 JST+9 KST+9 ACST+9.5 ACDT+10.5 ' +
  'AEST+10 AEDT+11 NZST+12 NZDT+13 BRT-3 EDT-4 EST-5 CDT-5 MDT-6 MST-7 PDT-7 PST-8 AKDT-8 AKST-9 HST-10';
/** In seconds. */
export const DAY = 86400;
const formats = new Map<string, Intl.DateTimeFormat>();

/** The zone that some text states, however it is spelled: `GMT -04`, `+0530`, `CEST`, `Asia/Tokyo`. */
export function parseZone(written: string): string | undefined {
  const text = written.trim().replace('−', '-');
  const name = IANA_NAME.exec(text)?.[0];
  // In "+01:00[Europe/Berlin]" the offset is the more exact.
  if (name && !/^[+-]/.test(text) && isKnownName(name)) return name;
  const letters = /^\(?([A-Z]{3,4})\)?$/.exec(text)?.[1];
  const known = ABBREVIATIONS.split(' ').find((entry) => entry.split(/[+-]/)[0] === letters);
  const [, sign, hours, minutes = 0, fraction = '0'] =
    OFFSET.exec(known?.replace(/^\w+/, '') ?? text) ?? [];
  if (!(Number(hours) <= 14)) return NAMES.find(([pattern]) => pattern.test(text))?.[1];
  const seconds =
    3600 * (Number(hours) + Number(fraction.replace(',', '.'))) + 60 * Number(minutes);
  return zoneOfOffset(sign === '-' ? -seconds : seconds);
}

/** The zone that is always this many seconds ahead of UTC. */
export function zoneOfOffset(seconds: number): string {
  return (seconds < 0 ? '-' : '+') + new Date(1000 * Math.abs(seconds)).toISOString().slice(11, 16);
}

/** By how many seconds a zone's clocks are ahead of UTC at some Unix time. */
export function zoneOffset(zone: string, unixSeconds: number): number {
  if (/^[+-]/.test(zone))
    return Number(`${zone[0]}60`) * (60 * Number(zone.slice(1, 3)) + Number(zone.slice(4)));
  const whole = Math.floor(unixSeconds);
  const [month, day, year, hour, minute, second] = (
    formatIn(zone)
      .format(1000 * whole)
      .match(/\d+/g) ?? []
  ).map(Number);
  return Date.UTC(year, month - 1, day, hour, minute, second) / 1000 - whole;
}

/**
 * The Unix time at which a zone's clocks show `wallSeconds`. In the hour that they show twice, it
 * is the first that follows `previous`. With no zone the time is taken as UTC, on every machine.
 */
export function unixTimeIn(zone: string | undefined, wallSeconds: number, previous = 0): number {
  if (!zone) return wallSeconds;
  const [before, after] = [-DAY, DAY].map(
    (step) => wallSeconds - zoneOffset(zone, wallSeconds + step),
  );
  const shows = (time: number): boolean => time + zoneOffset(zone, time) === wallSeconds;
  if (before === after || !shows(after)) return before;
  return shows(before) && before > previous - 120 ? before : after;
}

/** The refusal of a zone that is not known, or that could be several. */
export function unknownZone(place: string, written: string): HarError {
  return new HarError('ambiguous', `${place}: cannot tell which time zone ${quote(written)} is.`, {
    option: 'timeZone',
    advice: 'State it with the timeZone option, like "Europe/Berlin" or "+01:00".',
  });
}

function formatIn(timeZone: string): Intl.DateTimeFormat {
  const n = 'numeric';
  const fields = { year: n, month: n, day: n, hour: n, minute: n, second: n } as const;
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat('en-US', { timeZone, hourCycle: 'h23', ...fields });
  formats.set(timeZone, format);
  return format;
}

function isKnownName(name: string): boolean {
  try {
    return Boolean(formatIn(name));
  } catch {
    return false;
  }
}
