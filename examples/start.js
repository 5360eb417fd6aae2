// Recognizes activities by their names, says when none fits, learns one more, and counts them.
import { parseArgs } from 'node:util';
import { cropRecording, simulateRecording } from 'zeroshot-har';
import { readRecording } from 'zeroshot-har/node';
import { loadPretrained } from 'zeroshot-har/pretrained';

const SHOWN_SECONDS = 15;
const USAGE = `npm start                         a simulated recording
npm start -- FILE... [options]    your own: one export, or the sensor files of one

  --placement body|wrist    where it was worn; body is a pocket, the waist or the chest
  --activities "a,b,c"      the names to choose from; default walking, jogging, resting
  --teach NAME --from S     what to learn, and at which second; default the least certain part
  --units, --rate, --time-unit, --date-order, --time-zone, --decimal-mark, --columns, --device
                            what the file does not tell: see docs/files-and-units.md`;
/** The flag for each of the library's options for reading a file. */
const READ_FLAGS = {
  units: 'units',
  rateHz: 'rate',
  timeUnit: 'time-unit',
  dateOrder: 'date-order',
  timeZone: 'time-zone',
  decimalMark: 'decimal-mark',
  columns: 'columns',
  device: 'device',
};
const FLAGS = ['placement', 'activities', 'teach', 'from', ...Object.values(READ_FLAGS)];

try {
  await main();
} catch (error) {
  tell('error', error.message);
  process.exitCode = 1;
}

async function main() {
  const options = Object.fromEntries(FLAGS.map((flag) => [flag, { type: 'string' }]));
  const { values, positionals: files } = parseArgs({
    options: { ...options, help: { type: 'boolean', short: 'h' } },
    allowPositionals: true,
  });
  if (values.help) return console.log(USAGE);
  const { placement = 'body', activities = 'walking,jogging,resting' } = values;
  const names = activities.split(',').map((name) => name.trim());
  const recognizer = await loadPretrained(placement, names.filter(Boolean));
  console.log(`Pretrained for the ${placement}. Names: ${recognizer.activities.join(', ')}.\n`);
  for (const warning of recognizer.warnings) tell('warning', warning);
  if (files.length > 0) await showFiles(recognizer, files, { ...values, placement });
  else showSimulated(recognizer, placement);
}

function showSimulated(recognizer, placement) {
  const simulate = (seed, ...plan) =>
    simulateRecording(
      plan.map(([activity, seconds]) => ({ activity, seconds })),
      { placement, seed },
    );
  const outing = simulate(1, ['walking', 40], ['jogging', 30], ['resting', 20]);
  console.log('1. Name. A simulated recording of walking, jogging and resting, with no training:');
  printTimeline(recognizer, outing);

  const name = 'kettlebell swing';
  const workout = simulate(3, ['walking', 20], [name, 30], ['resting', 20]);
  console.log(`2. None. Another has 30 s of "${name}" in the middle, which was not named:`);
  printTimeline(recognizer, workout);

  const taught = recognizer.withExamples(name, simulate(2, [name, SHOWN_SECONDS]));
  console.log(
    `3. Teach and count. The same, after ${SHOWN_SECONDS} s of a separate take were shown:`,
  );
  printTimeline(taught, workout);
  console.log('Now try a recording of your own: npm start -- my.csv');
}

async function showFiles(recognizer, files, flags) {
  // npm runs scripts in the package's folder, but paths are meant from where the user is.
  if (process.env.npm_lifecycle_event === 'start') process.chdir(process.env.INIT_CWD ?? '.');
  const recording = await readRecording(files, {
    ...Object.fromEntries(Object.entries(READ_FLAGS).map(([name, flag]) => [name, flags[flag]])),
    rateHz: flags.rate === undefined ? undefined : Number(flags.rate),
    placement: flags.placement,
    onWarning: (message) => tell('warning', message),
  });
  const { segments } = recognizer.timeline(recording);
  if (segments.length === 0) {
    throw new Error(`${files[0]} is too short: 1.5 s of motion without a gap are needed.`);
  }
  console.log(`${printable(files.join(', '))}:`);
  printTimeline(recognizer, recording);

  const origin = recording.times[0];
  const { teach: name = 'my activity', from } = flags;
  const { start, end } =
    from === undefined ? leastCertain(segments, recognizer) : spanFrom(recording, from);
  const shownEnd = Math.min(end, start + SHOWN_SECONDS);
  // A little more keeps a span of exactly one window whole.
  const shown = cropRecording(recording, start, shownEnd + 0.1);
  const taught = recognizer.withExamples(name, { ...shown, stretches: [] });
  console.log(
    `After learning "${name}" from ${clock(start - origin)} to ${clock(shownEnd - origin)}:`,
  );
  printTimeline(taught, recording);
  console.log('To choose the names, the placement or what to learn: npm start -- --help');
}

function leastCertain(segments, { window }) {
  const certainty = ({ label, confidence, durationSeconds }) =>
    (label === null ? 0 : confidence) + (durationSeconds < window.seconds ? 1 : 0);
  return segments.reduce((least, it) => (certainty(it) < certainty(least) ? it : least));
}

function spanFrom({ times }, from) {
  const [start, end] = [times[0] + Number(from), times.at(-1)];
  if (start >= times[0] && start < end) return { start, end };
  const last = Math.floor(end - times[0]);
  throw new Error(`--from must be a number of seconds from 0 to ${last}, but is "${from}".`);
}

function printTimeline(recognizer, recording) {
  const { segments } = recognizer.timeline(recording);
  const width = Math.max(...recognizer.activities.map((name) => name.length), 'none fits'.length);
  for (const { start, end, label, confidence, count, unit, cadence } of segments) {
    const span = [start, end].map((time) => clock(time - recording.times[0])).join(' - ');
    const sure = label === null ? '' : `${Math.round(100 * confidence)}%`;
    const pace = count === null ? '' : `${count} ${unit}, ${cadence} a minute`;
    console.log(
      `  ${span}  ${(label ?? 'none fits').padEnd(width)}  ${sure.padStart(4)}  ${pace}`.trimEnd(),
    );
  }
  console.log();
}

function clock(seconds) {
  const whole = Math.round(Math.abs(seconds));
  const sign = seconds <= -0.5 ? '-' : '';
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const two = (number) => String(number).padStart(2, '0');
  return `${sign}${hours > 0 ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

/** The library speaks of its options, where this script has flags. */
function tell(kind, message) {
  const reworded = message.replace(/the (\w+) option/gi, (phrase, option) =>
    Object.hasOwn(READ_FLAGS, option) ? `--${READ_FLAGS[option]}` : phrase,
  );
  console.error(`${kind}: ${printable(reworded)}`);
}

/** A message may quote a file, whose control characters a terminal would obey. */
function printable(text) {
  return text.replace(/\p{Cc}/gu, ' ');
}
