import { HarError } from '../../base/error.js';
import { checkChannels } from '../../signal/channels.js';
import type { Channel } from '../../signal/recording.js';
import { wordsOf } from './column-names.js';
import { stemOf } from '../bytes/input-file.js';
import type { SensorFile } from './sensor-file.js';
import type { MeasuredColumn } from './sensors.js';
import { BODY_PLACE, SENSORS } from './vocabulary.js';

/** A column of one of a recording's files. */
export interface FileColumn extends MeasuredColumn {
  file: SensorFile;
}

/** A channel of a recording: one column, or the sum of gravity and the acceleration without it. */
export interface PlannedChannel extends Channel {
  parts: FileColumn[];
}

/** A sensor's axes, or a lone column. */
interface Unit {
  base: string;
  place: string;
  /** For each axis, the columns that add up to it. */
  axes: FileColumn[][];
}

/** Decides which columns of which files become which channels: motion first, in a fixed order. */
export function planChannels(
  files: readonly SensorFile[],
  source: string,
  note: (message: string) => void,
): PlannedChannel[] {
  const places = files.map(placeOfFile);
  const isOnePlace = new Set(places).size === 1;
  const found = files.flatMap((file, i) => unitsOf(file, isOnePlace ? '' : places[i]));
  const units = withoutSpares(withGravityRestored(found, note));
  const firstSeen = [...new Set(units.map(({ place }) => place))].sort(
    (a, b) => Number(!!a) - Number(!!b),
  );
  const rank = ({ axes: [[{ sensor }]], base, place }: Unit): number =>
    sensor ? firstSeen.indexOf(place) * 10 + SENSORS.findIndex((name) => name === base) : 1e6;
  units.sort(
    (a, b) => rank(a) - rank(b) || (rank(a) < 1e6 ? compare(detailOf(a), detailOf(b)) : 0),
  );
  const taken = new Map<string, Unit>();
  const channels = units.flatMap((unit) => {
    const name = freeName(unit, taken);
    return unit.axes.map((parts) => {
      const [{ axis }] = parts;
      const known = parts.every((part) => part.unit === parts[0].unit);
      return { name: axis ? `${name}_${axis}` : name, unit: known ? parts[0].unit : null, parts };
    });
  });
  checkChannels(channels, source);
  return channels;
}

function placeOfFile({ device, file }: SensorFile): string {
  return (
    device.place ??
    wordsOf(stemOf(file.name))
      .filter((word) => BODY_PLACE.test(word))
      .join('_')
  );
}

function unitsOf(file: SensorFile, filePlace: string): Unit[] {
  const units: Unit[] = [];
  for (const measure of file.measures) {
    const last = units.at(-1);
    const [previous] = last?.axes.at(-1) ?? [];
    const isSame =
      previous &&
      (['base', 'place', 'detail'] as const).every((key) => previous[key] === measure[key]);
    const axis = [{ ...measure, file }];
    if (isSame && (previous.axis ?? 'z') < (measure.axis ?? '')) last?.axes.push(axis);
    else units.push({ base: measure.base, place: measure.place || filePlace, axes: [axis] });
  }
  return units;
}

function withGravityRestored(units: readonly Unit[], note: (message: string) => void): Unit[] {
  const find = (base: string, place: string): Unit | undefined =>
    units.find(
      (unit) =>
        unit.base === base && unit.place === place && unit.axes.length === 3 && !isSpare(unit),
    );
  let result = [...units];
  for (const place of new Set(units.map((unit) => unit.place))) {
    const [linear, gravity] = [find('linear_acc', place), find('gravity', place)];
    if (!linear || !gravity) continue;
    result = result.filter((unit) => unit !== linear && unit !== gravity);
    if (find('acc', place)) {
      note('Gravity and the acceleration without it are left out, since their sum is there too.');
      continue;
    }
    const axes = linear.axes.map((parts, axis) => [...parts, ...gravity.axes[axis]]);
    result.push({ base: 'acc', place, axes });
    note('Gravity is added to the acceleration without it, which gives acc.');
  }
  return result;
}

function withoutSpares(units: readonly Unit[]): Unit[] {
  const main = units.filter((unit) => !isSpare(unit));
  const isCovered = (unit: Unit): boolean =>
    main.some(({ base, place }) => base === unit.base && place === unit.place);
  return units.filter((unit) => !isSpare(unit) || !isCovered(unit));
}

/** The first of a kind gets the plain name; later ones in its file keep the rest of theirs. */
function freeName(unit: Unit, taken: Map<string, Unit>): string {
  const join = (...words: string[]): string => words.filter(Boolean).join('_');
  const [[{ file, index }]] = unit.axes;
  const plain = join(unit.place, unit.base);
  const holder = taken.get(plain)?.axes[0][0].file;
  if (holder && holder !== file) {
    throw new HarError(
      'input',
      `${holder.file.name} and ${file.file.name} both hold ${plain}, so they are not the sensors of one recording. ` +
        'Read them one by one, or put where each was worn into its name, as in wrist.csv and ankle.csv.',
    );
  }
  const names = [plain, join(unit.place, detailOf(unit), unit.base)];
  const name = names.find((each) => !taken.has(each)) ?? join(`column${index + 1}`, plain);
  taken.set(name, unit);
  return name;
}

function isSpare({ axes }: Unit): boolean {
  return axes[0][0].file.device.isSpare === true;
}

function detailOf({ axes }: Unit): string {
  return axes[0][0].detail;
}

function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
