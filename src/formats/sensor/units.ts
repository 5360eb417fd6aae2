import { HarError } from '../../base/error.js';
import {
  ACCELERATION,
  ANGULAR_VELOCITY,
  canonicalChannel,
  canonicalUnit,
} from '../../signal/units.js';
import { quote } from '../bytes/text.js';
import { type Sensor, sensorIn, wordsOf } from './column-names.js';

/** One entry of the `units` option. */
export interface DeclaredUnit {
  /** A sensor, or the name of a channel or of a triad. */
  key: string;
  /** The sensor that it is about, if any. */
  sensor?: Sensor;
  /** Without its sign. */
  unit: string;
  /** -1 or 1 where a sign is written. */
  sign?: number;
}

const SCALED =
  /^(?:(\d+(?:\.\d+)?(?:e-?\d+)?) ?\*? ?)?([a-zµμ°].*?)(?:\/(\d+(?:\.\d+)?))?(?: ?([+-]) ?(\d+(?:\.\d+)?) ?\2?)?$/i;

/** Reads `'g'`, `'-g,deg/s'` or `'acc=g,gyro=deg/s,heart_rate=bpm'`. */
export function parseDeclaredUnits(text = ''): DeclaredUnit[] {
  const entries = text.split(/[,;]/).filter((entry) => entry.trim() !== '');
  return entries.map((entry) => {
    const [signed, name] = entry
      .split(/[=:]/, 2)
      .map((part) => part.trim())
      .reverse();
    const unit = signed.replace(/^[-−+]/, '');
    const words = wordsOf(name ?? '');
    const named = sensorIn(words.join(' '));
    const sensor = named?.sensor ?? (name === undefined ? sensorOfUnit(unit) : undefined);
    const isKnown = sensor ? fitsSensor(unit, sensor) : name !== undefined && unit !== '';
    if (!isKnown) {
      throw new HarError(
        'input',
        `The units option has ${quote(entry)}, which is no unit of ${sensor ?? 'motion'}. ` +
          'Expected for example "g", "m/s2", "g/21-1.5" or "acc=g,gyro=deg/s,mag=uT".',
        { option: 'units' },
      );
    }
    const key = sensor && !named?.rest ? sensor : words.join('_');
    const sign = /^[-−]/.test(signed) ? -1 : signed[0] === '+' ? 1 : undefined;
    return { key, sensor, unit, sign };
  });
}

/** What brings values into a canonical unit: times `factor`, plus `offset`. */
export interface Scale {
  factor: number;
  offset: number;
}

/** Reads a unit, perhaps with a scale as in `g/64` or `0.004g`, and an offset as in `g/21-1.5`. */
export function convertUnit(unit: string, sensor?: Sensor): Scale & { unit: string } {
  // In "m s-2" the number is a power.
  const parts = canonicalUnit(unit) ? undefined : SCALED.exec(unit);
  const [, times = '1', bare = unit, over = '1', sign = '+', offset = '0'] = parts ?? [];
  const { channel, factor } = canonicalChannel({ name: `${sensor}_x`, unit: bare });
  const scaled = (factor * Number(times)) / Number(over);
  const isKnown = canonicalUnit(channel.unit ?? '') && scaled > 1e-12 && scaled < 1e7;
  if (!isKnown) return { unit, factor: 1, offset: 0 };
  return { unit: channel.unit ?? unit, factor: scaled, offset: factor * Number(sign + offset) };
}

/** Scales rows in place, each column by its own scale. */
export function rescale(values: Float32Array, scales: readonly Scale[]): void {
  const width = scales.length;
  for (const [slot, { factor, offset }] of scales.entries()) {
    for (let at = slot; at < values.length; at += width) values[at] = values[at] * factor + offset;
  }
}

/** The sensor that measures in this unit; for acceleration, the one with gravity. */
export function sensorOfUnit(text: string): Sensor | undefined {
  const { unit } = convertUnit(text);
  if (unit === ACCELERATION) return 'acc';
  if (unit === ANGULAR_VELOCITY) return 'gyro';
  return unit === 'µT' ? 'mag' : undefined;
}

/** Whether a sensor measures acceleration, with or without gravity. */
export function isAcceleration(sensor: Sensor | undefined): boolean {
  return sensor === 'acc' || sensor === 'linear_acc' || sensor === 'gravity';
}

/** Whether a sensor can measure in this unit. */
export function fitsSensor(unit: string, sensor: Sensor): boolean {
  return sensorOfUnit(convertUnit(unit, sensor).unit) === (isAcceleration(sensor) ? 'acc' : sensor);
}
