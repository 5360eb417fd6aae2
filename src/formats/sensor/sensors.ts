import { sort } from 'd3-array';
import { stemOf } from '../bytes/input-file.js';
import type { Device } from '../devices/devices.js';
import { BODY_PLACE, type Sensor, SENSOR_LETTERS, sensorIn, sensorInName } from './column-names.js';
import type { ReadOptions } from './read-options.js';
import type { SampledColumn } from './time-column.js';
import {
  convertUnit,
  type DeclaredUnit,
  fitsSensor,
  isAcceleration,
  parseDeclaredUnits,
  type Scale,
  sensorOfUnit,
} from './units.js';

/** A column that becomes a channel. */
export interface MeasuredColumn extends Scale {
  /** The column of the file. */
  index: number;
  /** The sensor's name for a known triad; otherwise the column's own, without its axis. */
  base: string;
  sensor?: Sensor;
  axis?: string;
  /** Where on the body the column's name says that the sensor is. */
  place: string;
  /** The rest of the column's name, to tell two of a sensor apart. */
  detail: string;
  /** The unit as the file has it. */
  fileUnit: string | null;
  /** The canonical unit. */
  unit: string | null;
}

/** What is known of a file's sensors besides its columns. */
interface FileHints {
  source: string;
  device: Device;
  preambleUnits?: readonly string[];
  /** Takes a sentence for each guess. */
  notes?: string[];
}

type Hints = FileHints & Pick<ReadOptions, 'onWarning'> & { declared: readonly DeclaredUnit[] };
type NamedColumn = Pick<SampledColumn, 'index' | 'name'>;

interface Group {
  stem: string;
  columns: NamedColumn[];
  sensor?: Sensor;
  rest?: string;
}

const USUAL_ORDER: readonly Sensor[] = ['acc', 'gyro', 'mag'];
const NO_UNIT = { unit: null, factor: 1, offset: 0 };

/** Names the measured columns of one file and settles their units; x comes before y before z. */
export function identifySensors(
  measured: readonly NamedColumn[],
  file: FileHints,
  { units, onWarning }: ReadOptions,
): MeasuredColumn[] {
  const hints = { ...file, declared: parseDeclaredUnits(units), onWarning };
  const groups = groupAxes(withAssumedAxes(measured));
  const unnamed = groups.filter(
    (group) => !group.stem.replace(/\d+/, '') && group.columns.length === 3,
  );
  for (const group of groups) {
    if (group.columns[0].name.axis) Object.assign(group, namedSensor(group, hints, unnamed));
  }
  for (const group of groups) {
    // Under a name in another language, the unit tells a sensor that the file does not yet have.
    const sensor =
      group.columns.length === 3 && !group.sensor && sensorOfUnit(group.columns[0].name.unit ?? '');
    const isThere = (other: Group): boolean =>
      other.sensor === sensor || (sensor === 'acc' && isAcceleration(other.sensor));
    if (sensor && !groups.some(isThere)) group.sensor = sensor;
  }
  const open = unnamed.filter(({ sensor }) => !sensor);
  nameTheRest(open, groups, hints);
  nameByDeclaredUnit(groups, hints);
  return groups.flatMap((group) => group.columns.map((column) => measureOf(column, group, hints)));
}

/** With no header, numbers come in triads if they divide so, and otherwise start with one. */
function withAssumedAxes(columns: readonly NamedColumn[]): readonly NamedColumn[] {
  if (columns.some(({ name }) => name.words !== '')) return columns;
  const count = columns.length;
  const axes = count % 3 === 0 && count <= 9 ? count : count > 3 ? 3 : 0;
  return columns.map((column, i) => {
    const name =
      i < axes
        ? { axis: 'xyz'[i % 3], stem: String(Math.floor(i / 3)) }
        : { words: `column ${column.index + 1}` };
    return { ...column, name: { ...column.name, ...name } };
  });
}

function groupAxes(columns: readonly NamedColumn[]): Group[] {
  const groups = new Map<string, Group>();
  for (const column of columns) {
    const { axis, stem, unit } = column.name;
    const isTaken = groups.get(stem)?.columns.some(({ name }) => name.axis === axis);
    const key = !axis ? `#${column.index}` : isTaken ? `${stem}|${unit}` : stem;
    const group = groups.get(key) ?? { stem, columns: [] };
    groups.set(key, group);
    group.columns.push(column);
  }
  for (const group of groups.values()) group.columns = sort(group.columns, ({ name }) => name.axis);
  return [...groups.values()];
}

function namedSensor(group: Group, hints: Hints, unnamed: readonly Group[]): Partial<Group> {
  const { stem, columns } = group;
  const isUnnamed = unnamed.includes(group);
  const known = hints.device.sensors?.[stem];
  if (known) return { sensor: known, rest: '' };
  const named = sensorIn(stem);
  if (named) return named;

  const unit = columns[0].name.unit ?? '';
  const words = stem.split(' ');
  const letter = words.find((word) => SENSOR_LETTERS.has(word));
  if (columns.length < 3 && !(letter && sensorOfUnit(unit))) return {};
  const inFileName =
    isUnnamed && unnamed.length === 1 ? sensorInName(stemOf(hints.source)) : undefined;
  const hinted = SENSOR_LETTERS.get(letter ?? '') ?? inFileName;
  const rest = words.filter((word) => word !== letter).join(' ');
  const isPlain = isUnnamed || letter || words.every((word) => BODY_PLACE.test(word));
  const byUnit = isPlain ? sensorOfUnit(unit) : undefined;
  return { sensor: hinted && (!byUnit || fitsSensor(unit, hinted)) ? hinted : byUnit, rest };
}

/** Triads that nothing names are named by the `units` option, or else in the usual order. */
function nameTheRest(open: readonly Group[], all: readonly Group[], hints: Hints): void {
  const isFree = (sensor?: Sensor): sensor is Sensor =>
    !!sensor && !all.some((group) => group.sensor === sensor);
  const declared = hints.declared.map(({ sensor }) => sensor).filter(isFree);
  const usual = USUAL_ORDER.map(
    (sensor) => (sensor === 'acc' && declared.find(isAcceleration)) || sensor,
  );
  const order = declared.length >= open.length ? declared : usual.filter(isFree);
  open.forEach((group, i) => {
    group.sensor = order[i];
    group.rest = '';
    if (!order[i] || declared.includes(order[i])) return;
    const numbers = group.columns.map(({ index }) => index + 1).join(', ');
    hints.notes?.push(
      `Nothing says which sensor columns ${numbers} are; they are called ${order[i]} until the units option does.`,
    );
  });
}

/** Where no sensor is named at all, as in `back_x` and `thigh_x`, a lone declared unit tells it. */
function nameByDeclaredUnit(groups: readonly Group[], { declared }: Hints): void {
  if (declared.length !== 1 || groups.some(({ sensor }) => sensor)) return;
  const triads = groups.filter(({ columns }) => columns.length === 3 && !columns[0].name.unit);
  for (const group of triads) {
    if (triads.length > 1 && !group.stem.split(' ').every((word) => BODY_PLACE.test(word)))
      continue;
    Object.assign(group, { sensor: declared[0].sensor, rest: group.stem });
  }
}

function measureOf(column: NamedColumn, group: Group, hints: Hints): MeasuredColumn {
  const { sensor, rest = '', stem } = group;
  const isAxis = sensor !== undefined || (group.columns.length > 1 && stem !== '');
  const base = sensor ?? (isAxis ? stem : column.name.words).replaceAll(' ', '_');
  const words = sensor ? rest.split(' ').filter(Boolean) : [];
  const place = words.filter((word) => BODY_PLACE.test(word)).join('_');
  const detail = words.filter((word) => !BODY_PLACE.test(word)).join('_');
  const axis = isAxis ? column.name.axis : undefined;
  const keys = [`${base}_${axis}`, `${place}_${base}`, base, isAcceleration(sensor) ? 'acc' : base];
  const declared = keys
    .map((key) => hints.declared.find((entry) => entry.key === key))
    .find(Boolean);
  const fileUnit = chooseUnit(column, sensor, declared, hints);
  const { unit, factor, offset } = fileUnit === null ? NO_UNIT : convertUnit(fileUnit, sensor);
  const sign = declared?.sign ?? (hints.device.isOpposite && isAcceleration(sensor) ? -1 : 1);
  const scale = { factor: sign * factor, offset };
  return { index: column.index, base, sensor, axis, place, detail, fileUnit, unit, ...scale };
}

/**
 * A unit in the file outranks the option, which may be meant for other files of the same run. The
 * option outranks what we assume of the device.
 */
function chooseUnit(
  { name }: NamedColumn,
  sensor: Sensor | undefined,
  declared: DeclaredUnit | undefined,
  { source, device, preambleUnits = [], onWarning }: Hints,
): string | null {
  if (!sensor) return name.unit ?? declared?.unit ?? null;
  const fits = (unit?: string): boolean => unit !== undefined && fitsSensor(unit, sensor);
  const stated = [name.unit, ...preambleUnits].find(fits);
  const usual = device.units?.[sensor];
  const told = stated ?? [usual].find(fits);
  if (told && declared && name.axis === 'x') {
    const [a, b] = [told, declared.unit].map((unit) => convertUnit(unit, sensor));
    const how = stated
      ? `${stated}, as the file tells, and not in ${declared.unit}`
      : `${declared.unit} as asked, though such files are usually in ${told}`;
    if (Math.abs(a.factor / b.factor - 1) > 1e-6 || a.offset !== b.offset)
      onWarning?.(`${source}: ${sensor} is read in ${how}.`);
  }
  const arbitrary = [name.unit, usual, ...preambleUnits].find(
    (unit) => unit === 'a.u.' || (unit && sensor === 'mag'),
  );
  return stated ?? declared?.unit ?? told ?? arbitrary ?? null;
}
