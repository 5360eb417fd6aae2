import { quoteAll } from '../base/checks.js';
import { HarError } from '../base/error.js';
import type { Recording } from '../signal/recording.js';
import { isMagnetometer } from '../signal/sensors.js';

type Warn = (message: string) => void;

const MOTION = /(?:^|_)(?:acc|gyro)_[xyz]$/;
const PART_OF_ACCELERATION = /(?<=^|_)(?:linear_acc|gravity)(?=_[xyz]$)/;
/** What is noted beside the motion: place, weather, heading, the logger's state and the study's. */
const INCIDENTAL =
  /(?:^|_)(?:light|lux|illuminance|temp|temperature|humidity|button|batt|battery|voltage|rssi|output_hz|age|sex|gender|weight|height|set|reps?|repetition|lat|latitude|lon|lng|longitude|heading|azimuth|yaw|quat|quaternion|q[wxyz0-3])(?:_?(?:level|percent|pct|raw|lux|deg|m?v|[cfwxyz]|\d))*$/i;

/** The names of the channels that every recording has. `warn` is told of the others. */
export function sharedChannels(recordings: readonly Recording[], warn?: Warn): string[] {
  const all = new Set(recordings.flatMap(({ channels }) => channels.map(({ name }) => name)));
  const shared = [...all].filter((name) =>
    recordings.every(({ channels }) => channels.some((channel) => channel.name === name)),
  );
  const others = quoteAll([...all].filter((name) => !shared.includes(name)));
  if (shared.length === 0) {
    throw new HarError('mismatch', `No channel is in every recording. They have ${others}.`);
  }
  if (others) warn?.(`Not every recording has ${others}, so the model does without.`);
  return shared;
}

/**
 * The shared channels that tell what the wearer does. Beside a motion sensor, those that tell where
 * and when a recording was made are left out, as are those that restate the acceleration: a model
 * would learn the session from them, and refuse every file that lacks them.
 */
export function defaultChannels(recordings: readonly Recording[], warn?: Warn): string[] {
  const shared = sharedChannels(recordings, warn);
  const others = shared.filter((name) => !isMagnetometer(name));
  if (!others.some((name) => MOTION.test(name))) return others.length > 0 ? others : shared;
  const restates = (name: string): boolean =>
    PART_OF_ACCELERATION.test(name) && shared.includes(name.replace(PART_OF_ACCELERATION, 'acc'));
  const incidental = others.filter((name) => !MOTION.test(name) && INCIDENTAL.test(name));
  if (incidental.length > 0) {
    warn?.(
      `The model does without ${quoteAll(incidental)}, which seldom depend on the activity. To use them, list every channel in the channels option (--channels).`,
    );
  }
  return others.filter((name) => !restates(name) && !incidental.includes(name));
}
