import { sort } from 'd3-array';
import { quoteAll } from '../../base/checks.js';
import { HarError } from '../../base/error.js';
import { checkChannels } from '../../signal/channels.js';
import type { Channel } from '../../signal/recording.js';
import { stemOf } from '../bytes/input-file.js';
import { BODY_PLACE, SENSORS, wordsOf } from './column-names.js';
import type { ReadOptions } from './read-options.js';
import type { SensorFile } from './sensor-file.js';
import type { MeasuredColumn } from './sensors.js';
import { isAcceleration } from './units.js';

/** A column of one of a recording's files. */
export interface FileColumn extends MeasuredColumn {
  file: SensorFile;
}

/** A channel of a recording: one column, or the sum of gravity and the acceleration without it. */
export interface PlannedChannel extends Channel {
  parts: FileColumn[];
}

/** A sensor's axes, or a lone column. */
interface ChannelGroup extends Pick<FileColumn, 'file' | 'sensor' | 'base' | 'place' | 'detail'> {
  /** For each axis, the columns that add up to it. */
  axes: FileColumn[][];
}

const ON_WRIST = /wrist|watch|hand|forearm|lower_arm/;
const OFF_BODY = /wrist|watch|hand|arm|head|ankle|foot|shoe/;

/** Decides which columns of which files become which channels: motion first, in a fixed order. */
export function planChannels(
  files: readonly SensorFile[],
  source: string,
  options: ReadOptions,
  notes: string[],
): PlannedChannel[] {
  const places = files.map(placeOfFile);
  const isOnePlace = new Set(places).size === 1;
  const found = files.flatMap((file, i) => groupsOf(file, isOnePlace ? '' : places[i]));
  const chosen = choosePlace(found, options, source, notes);
  const groups = withoutSpares(withGravityRestored(chosen, notes));
  const placeOrder = ['', ...groups.map(({ place }) => place)];
  const sensors = sort(
    groups.filter(({ sensor }) => sensor),
    ({ place }) => placeOrder.indexOf(place),
    ({ base }) => SENSORS.findIndex((name) => name === base),
    ({ detail }) => detail,
  );
  const taken = new Map<string, ChannelGroup>();
  const channels = [...sensors, ...groups.filter(({ sensor }) => !sensor)].flatMap((group) => {
    const name = freeName(group, taken);
    return group.axes.map((parts) => {
      const [{ axis }] = parts;
      const known = parts.every((part) => part.unit === parts[0].unit);
      return { name: axis ? `${name}_${axis}` : name, unit: known ? parts[0].unit : null, parts };
    });
  });
  checkChannels(channels, source);
  return channels;
}

/** The one of several devices whose name is, or else holds, the `device` option. */
export function chooseDevice(
  names: readonly string[],
  device: string | undefined,
  source: string,
): string {
  const wanted = device?.toLowerCase() ?? '';
  const same = names.filter((name) => name.toLowerCase() === wanted);
  const ending = names.filter((name) => name.toLowerCase().replace(/\W+$/, '').endsWith(wanted));
  const holding = names.filter((name) => name.toLowerCase().includes(wanted));
  const [only] = [same, holding, ending].find(({ length }) => length === 1) ?? [];
  if (only !== undefined) return only;
  throw new HarError('ambiguous', `${source} holds ${names.length} devices: ${quoteAll(names)}.`, {
    option: 'device',
    advice: 'Choose one with the device option, by its name or a part that only it has.',
  });
}

/** Of sensors in several places, those that the options ask for, under their plain names. */
function choosePlace(
  groups: readonly ChannelGroup[],
  { device, placement }: ReadOptions,
  source: string,
  notes: string[],
): readonly ChannelGroup[] {
  const nameOf = ({ place }: ChannelGroup): string => place || 'phone';
  const places = [...new Set(groups.filter(({ sensor }) => isAcceleration(sensor)).map(nameOf))];
  const suited = places.filter((place) =>
    placement === 'wrist' ? ON_WRIST.test(place) : placement && !OFF_BODY.test(place),
  );
  const isAsked = device !== undefined && places.length > 1;
  if (!isAsked && (suited.length === 0 || suited.includes('phone'))) return groups;
  const place = isAsked
    ? chooseDevice(places, device, source)
    : chooseDevice(suited, undefined, source);
  if (places.length > 1)
    notes.push(`Of the sensors at ${places.join(', ')}, those at ${place} are read.`);
  return groups
    .filter((group) => nameOf(group) === place)
    .map((group) => ({ ...group, place: '' }));
}

function placeOfFile({ device, name }: SensorFile): string {
  const words = wordsOf(stemOf(name)).filter((word) => BODY_PLACE.test(word));
  return device.place ?? words.join('_');
}

function groupsOf(file: SensorFile, filePlace: string): ChannelGroup[] {
  const groups: ChannelGroup[] = [];
  for (const measure of file.measures) {
    const last = groups.at(-1);
    const [previous] = last?.axes.at(-1) ?? [];
    const isSame =
      previous &&
      (['base', 'place', 'detail'] as const).every((key) => previous[key] === measure[key]);
    const axis = [{ ...measure, file }];
    if (isSame && (previous.axis ?? 'z') < (measure.axis ?? '')) last?.axes.push(axis);
    else groups.push({ ...measure, file, place: measure.place || filePlace, axes: [axis] });
  }
  return groups;
}

function withGravityRestored(groups: readonly ChannelGroup[], notes: string[]): ChannelGroup[] {
  const triads = groups.filter((group) => group.axes.length === 3 && !isSpare(group));
  const find = (base: string, place: string): ChannelGroup | undefined =>
    triads.find((group) => group.base === base && group.place === place);
  let result = [...groups];
  for (const place of new Set(groups.map((group) => group.place))) {
    const [linear, gravity] = [find('linear_acc', place), find('gravity', place)];
    if (!linear || !gravity) continue;
    result = result.filter((group) => group !== linear && group !== gravity);
    if (find('acc', place)) {
      notes.push(
        'Gravity and the acceleration without it are left out, since their sum is there too.',
      );
      continue;
    }
    const axes = linear.axes.map((parts, axis) => [...parts, ...gravity.axes[axis]]);
    result.push({ ...linear, base: 'acc', axes });
    notes.push('Gravity is added to the acceleration without it, which gives acc.');
  }
  return result;
}

function withoutSpares(groups: readonly ChannelGroup[]): ChannelGroup[] {
  const main = groups.filter((group) => !isSpare(group));
  const isCovered = (group: ChannelGroup): boolean =>
    main.some(({ base, place }) => base === group.base && place === group.place);
  return groups.filter((group) => !isSpare(group) || !isCovered(group));
}

/** The first of a kind gets the plain name; later ones in its file keep the rest of theirs. */
function freeName(group: ChannelGroup, taken: Map<string, ChannelGroup>): string {
  const join = (...words: string[]): string => words.filter(Boolean).join('_');
  const [[{ file, index }]] = group.axes;
  const plain = join(group.place, group.base);
  const holder = taken.get(plain)?.file;
  if (holder && holder !== file) {
    throw new HarError(
      'input',
      `${holder.name} and ${file.name} both hold ${plain}, so they are not the sensors of one recording. ` +
        'Read them one by one, or put where each was worn into its name, as in wrist.csv and ankle.csv.',
    );
  }
  const names = [plain, join(group.place, group.detail, group.base)];
  const name = names.find((each) => !taken.has(each)) ?? join(`column${index + 1}`, plain);
  taken.set(name, group);
  return name;
}

function isSpare({ file }: ChannelGroup): boolean {
  return file.device.isSpare === true;
}
