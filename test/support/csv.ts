import { parseRecording } from '../../src/formats/sensor/parse-recording.js';

export const G = 9.80665;

export const bytesOf = (text) => new TextEncoder().encode(text);

/** Three wavy axes near (0, 0, 1), with three decimals. */
export const axesAt = (row) =>
  [0.3 * Math.sin(0.7 * row), -0.2 * Math.cos(0.4 * row), 1 + 0.1 * Math.sin(1.3 * row)].map(
    (value) => value.toFixed(3),
  );

/** A file of `count` rows, each made from its number and its three axes. */
export const csv = (header, row = (i, axes) => `${(i / 50).toFixed(2)},${axes}`, count = 30) =>
  [
    ...(header === undefined ? [] : [header]),
    ...Array.from({ length: count }, (_, i) => row(i, axesAt(i))),
    '',
  ].join('\n');

export const PLAIN_HEADER = 'time,acc_x (g),acc_y (g),acc_z (g)';

export const namesOf = ({ channels }) => channels.map(({ name }) => name);

export const triad = (sensor) => ['x', 'y', 'z'].map((axis) => `${sensor}_${axis}`);

/** The recording and the warnings that reading it gave. */
export function parseWithWarnings(input, options = {}) {
  const warnings = [];
  return {
    ...parseRecording(input, { ...options, onWarning: (text) => warnings.push(text) }),
    warnings,
  };
}
