import type { Sensor } from '../sensor/column-names.js';

/** What is known about an app's or a device's files beyond what they say. */
export interface Device {
  name?: string;
  /** Why such a file cannot be used. */
  refusal?: string;
  /** How many leading rows look like samples but are none. */
  preambleRows?: number;
  /** The header that the file lacks. */
  columns?: string;
  /** The only columns to read, where the others hold the app's own guesses. */
  keeps?: RegExp;
  /** The sensor of the triad with this stem; `''` is a bare x, y, z. */
  sensors?: Readonly<Record<string, Sensor>>;
  /** The unit of each sensor. */
  units?: Readonly<Partial<Record<Sensor, string>>>;
  /** Ticks per second of the numeric time column. */
  perSecond?: number;
  /** Whether a device at rest reports gravity as pointing down, not up. */
  isOpposite?: boolean;
  /** Where the sensor is worn, to tell it from others in the same export. */
  place?: string;
  /** Whether to leave the file out when another has the same sensor. */
  isSpare?: boolean;
  /** Samples per second, and the first one's time, as written where no column holds the time. */
  rate?: string;
  start?: string;
}

/** Every entry that matches a file applies, and of two that disagree the earlier one holds. */
interface Entry extends Device {
  /** Tried on the first lines, with commas between cells. It may capture `rate` and `start`,
   * and the samples then begin below it. */
  text: RegExp;
  /** Tried on the file's name. */
  file?: RegExp;
  /** Tried on `key=value` lines made from the metadata files of the same export. */
  metadata?: RegExp;
}

const SENSOR_LOGGER = /\bseconds[ _]?elapsed\b/i;
const NOT_STANDARDISED = /^(?![^]*^standardisation=true$)[^]*?^platform=ios$/im;
/** Before version 1.63 the app's switch for standard units did not reach the watch. */
const BEFORE_1_63 = /^(?=[^]*^platform=ios$)[^]*?^app ?version=1\.(?:[1-5]?\d|6[0-2])\b/im;
const IN_METRES = { acc: 'm/s²', linear_acc: 'm/s²', gravity: 'm/s²' };
const IN_G = { acc: 'g', linear_acc: 'g', gravity: 'g' };
const COUNTS =
  'it holds activity counts per epoch, not raw motion. Export the raw acceleration instead';
const MEANS = 'it holds means per epoch, not raw motion. Export the raw acceleration instead';

/** The apps and devices whose files need more than they say. */
const DEVICES: readonly Entry[] = [
  { text: /Epoch Period \(hh:mm:ss\)[ ,]+(?!0?0:00:00)\d/i, refusal: COUNTS },
  { text: /\baxis ?1,axis ?2,axis ?3,(?:steps|lux|vm|vector magnitude)\b/i, refusal: COUNTS },
  {
    name: 'ActiGraph',
    text: /Created By ActiGraph/i,
    units: { acc: 'g', gyro: 'deg/s', mag: 'µT' },
    sensors: { '': 'acc' },
  },
  {
    text: /^Device Type,GENEActiv[^]*^Sensor type,Sum of vector/im,
    refusal: MEANS,
  },
  {
    text: /\b(?:sample ?rate|epoch(?:[ _]?(?:length|period|size))?)[ =:,]+(?:[2-9]|[1-9]\d+) ?(?:s|secs?|seconds)\b/i,
    refusal: MEANS,
  },
  {
    name: 'GENEActiv',
    text: /^Device Type,GENEActiv/im,
    columns: 'time,acc_x (g),acc_y (g),acc_z (g),light (lux),button,temperature (°C)',
  },
  {
    name: 'Empatica E4',
    text: /^(?<start>1\d{9}(?:\.\d+)?|[^,\n]*\d[ T]\d\d?:\d\d[^,\n]*),\k<start>,\k<start>\n(?<rate>32(?:\.0+)?),\k<rate>,\k<rate>$/m,
    columns: 'acc_x,acc_y,acc_z',
    units: { acc: 'g/64' },
  },
  {
    name: 'Physics Toolbox',
    text: /\bg[ _]?F[ _]?x\b|\b([awB])z\b[^,\n]*,\1T\b/i,
    sensors: { a: 'linear_acc' },
    units: { acc: 'g', linear_acc: 'm/s²', gyro: 'rad/s', mag: 'µT' },
  },
  {
    name: 'SensorLog',
    text: /\b(?:accelerometer|motion.?User).?Acceleration.?X ?[(（]G/i,
    isOpposite: true,
    keeps:
      /^(?:logging|accelerometer|gyro|magnetometer|motion.?(?:Timestamp|User|Gravity|Rotation))/i,
  },
  {
    name: 'micro:bit CreateAI',
    text: /^micro:bit CreateAI$/m,
    rate: '50',
    units: { acc: 'g' },
    sensors: { '': 'acc' },
  },
  { name: 'WitMotion', text: /\bAsX ?\(/i, sensors: { as: 'gyro', h: 'mag' } },
  {
    name: 'ROS',
    text: /^(?=.*\bangular_velocity[._]x\b).*\bheader[._]stamp\b.*\blinear_acceleration[._]x\b/im,
    keeps: /time$|stamp|^(?!.*covariance).*(?:angular_velocity|linear_acceleration)/i,
    sensors: { 'linear acceleration': 'acc' },
    units: { acc: 'm/s²', gyro: 'rad/s' },
  },
  {
    name: 'Xsens MT Manager',
    text: /^\/\/ [^]*^PacketCounter,/im,
    units: { ...IN_METRES, gyro: 'rad/s', mag: 'a.u.' },
    perSecond: 1e4,
  },
  {
    name: 'Xsens DOT',
    text: /^PacketCounter,SampleTimeFine,/im,
    units: { ...IN_METRES, gyro: 'deg/s', mag: 'a.u.' },
    perSecond: 1e6,
  },

  { name: 'Sensor Logger', text: SENSOR_LOGGER, units: { gyro: 'rad/s', mag: 'µT' } },
  { text: SENSOR_LOGGER, metadata: NOT_STANDARDISED, isOpposite: true },
  { text: SENSOR_LOGGER, file: /uncalibrated/i, isSpare: true },
  { text: SENSOR_LOGGER, file: /WristMotion|^Watch/i, place: 'wrist' },
  { text: SENSOR_LOGGER, file: /Headphone/i, place: 'head', units: { gravity: 'm/s²' } },
  { text: SENSOR_LOGGER, file: /WristMotion|Headphone/i, sensors: { acceleration: 'linear_acc' } },
  {
    text: SENSOR_LOGGER,
    file: /WristMotion|Headphone|AccelerometerUncalibrated/i,
    metadata: NOT_STANDARDISED,
    units: IN_G,
  },
  {
    text: SENSOR_LOGGER,
    file: /WristMotion/i,
    metadata: BEFORE_1_63,
    units: IN_G,
    isOpposite: true,
  },
  { text: SENSOR_LOGGER, metadata: /^platform=/im, units: IN_METRES },
  { text: SENSOR_LOGGER, file: /Total.?Acceleration|Gravity/i, units: IN_METRES },
  {
    text: SENSOR_LOGGER,
    file: /Accelerometer(?!.?Uncalibrated)/i,
    sensors: { '': 'linear_acc' },
    units: IN_METRES,
  },
];

/** What a file's first lines, its name and its export's metadata tell of the device. */
export function recognizeDevice(text: string, file: string, metadata: string): Device {
  const matches = DEVICES.filter(
    (device) =>
      device.text.test(text) &&
      (device.file?.test(file) ?? true) &&
      (device.metadata?.test(metadata) ?? true),
  ).reverse();
  const top = matches.map((device) => device.text.exec(text)).find((match) => match?.groups);
  return {
    ...Object.assign({}, ...matches, top?.groups),
    preambleRows: top?.groups && text.slice(0, top.index + top[0].length).split('\n').length,
    sensors: Object.assign(Object.create(null), ...matches.map(({ sensors }) => sensors)),
    units: Object.assign({}, ...matches.map(({ units }) => units)),
  };
}
