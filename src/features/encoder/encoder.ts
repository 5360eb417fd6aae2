import * as v from 'valibot';
import { decodeBase64 } from '../../base/base64.js';
import { quoteAll } from '../../base/checks.js';
import { HarError } from '../../base/error.js';
import { floatsSchema, parseState } from '../../base/part.js';
import { dotProductsWith } from '../../numeric/product.js';
import { createRows, rowAt, type Rows } from '../../numeric/rows.js';
import { toUnitLength } from '../../numeric/vectors.js';
import { axesOf } from '../../signal/sensors.js';
import { ACCELERATION, canonicalChannel } from '../../signal/units.js';
import type { Channel } from '../../signal/recording.js';
import type { Windows } from '../../signal/windows.js';
import type { FeatureExtractor } from '../extractor.js';
import { BODY_CHANNELS, ENCODER_HZ, encodedLength, toBodyFrame } from './body-frame.js';
import { followUpright } from './upright.js';

export const ENCODER_KIND = 'zeroshot-har/encoder@1';

/** The shortest and the longest windows that it was trained on. */
const ENCODER_SECONDS = [1.5, 10] as const;

/** A layer whose output `o` has the weights `scales[o]` times row `o` of `weights`. */
interface Layer {
  weights: Int8Array<ArrayBuffer>;
  scales: Float32Array;
  biases: Float32Array;
}

/** What scripts/encoder/train.py learns. */
interface EncoderWeights {
  /** Of width {@link WIDTH}; all but the first have stride 2. A row of weights runs tap by tap. */
  convolutions: Layer[];
  /** Reads the mean and the maximum over time of the third and of the last convolution. */
  hidden: Layer;
  output: Layer;
  /** From the output to the log-odds that a window with no upright is of level walking. */
  walking: Layer;
}

const WIDTH = 5;
const POOLED_EARLY = 2;
/** The output has two halves of unit length: what the movement is, and how this person does it. */
const ASPECTS = ['meaning', 'manner'];
const WINDOWS_AT_ONCE = 32;
const UNKNOWN = [0, 0, 0];
/** The log-odds of walking past which a block may teach the upright. */
const SURELY_WALKING = 0;

let shipped: FeatureExtractor | undefined;

/**
 * The learned features of the pretrained recognizers: 80 for each accelerometer with gravity, from
 * a small convolutional network. They stay the same however the device is turned, and windows may
 * last from 1.5 to 10 s. The weights are fetched on first use, and saved with a model.
 *
 * @example
 * const features = joinFeatures([motionFeatures(), await loadEncoder()]);
 */
export async function loadEncoder(): Promise<FeatureExtractor> {
  const { default: listed } = await import('../../../assets/encoder.js');
  return (shipped ??= createEncoder(fromListed(listed)));
}

/** The weights as an asset lists them: the layers in order, with their bytes in base64. */
function fromListed(
  listed: { weights: string; scales: number[]; biases: number[] }[],
): EncoderWeights {
  const layers = listed.map(({ weights, scales, biases }) => ({
    weights: new Int8Array(decodeBase64(weights).buffer),
    scales: Float32Array.from(scales),
    biases: Float32Array.from(biases),
  }));
  const [hidden, output, walking] = layers.splice(-3);
  return { convolutions: layers, hidden, output, walking };
}

/** The convolutional network as a feature extractor. It describes each accelerometer with gravity. */
function createEncoder(weights: EncoderWeights): FeatureExtractor {
  const embed = bindNetwork(weights);
  const walking = bindLayer(weights.walking, -Infinity);
  const size = weights.output.biases.length;
  return {
    kind: ENCODER_KIND,
    anyLength: ENCODER_SECONDS,
    wants: {
      channels: (available) =>
        findAccelerometers(available)
          .flat()
          .map((c) => available[c]),
      rateHz: ENCODER_HZ,
    },
    save: () => weights,
    followUpright: (shape) =>
      followUpright(accelerometersOf(shape)[0], shape.rateHz, (block) => {
        const data = toBodyFrame(block, shape.rateHz, UNKNOWN);
        const input = { rows: data.length / BODY_CHANNELS, columns: BODY_CHANNELS, data };
        return walking(embed(input, 1)).data[0] > SURELY_WALKING;
      }),
    extract(windows) {
      const { offsets, rateHz, length } = windows;
      const sensors = accelerometersOf(windows);
      const result = createRows(offsets.length * sensors.length, size);
      const steps = encodedLength(length, rateHz);
      for (let from = 0; from < result.rows; from += WINDOWS_AT_ONCE) {
        const count = Math.min(WINDOWS_AT_ONCE, result.rows - from);
        const input = createRows(count * steps, BODY_CHANNELS);
        for (let i = 0; i < count; i++) {
          const [w, s] = [Math.floor((from + i) / sensors.length), (from + i) % sensors.length];
          const axes = sensors[s].map((c) =>
            windows.signal[c].subarray(offsets[w], offsets[w] + length),
          );
          const upright = (s === 0 && windows.upright?.subarray(3 * w, 3 * w + 3)) || UNKNOWN;
          input.data.set(toBodyFrame(axes, rateHz, upright), i * steps * BODY_CHANNELS);
        }
        result.data.set(embed(input, count).data, from * size);
      }
      const columns = size * sensors.length;
      const aspects = Array.from(
        { length: columns },
        (_, c) => ASPECTS[Math.floor((2 * c) / size) % 2],
      );
      return { rows: offsets.length, columns, data: result.data, frames: 1, aspects };
    },
  };
}

/** Rebuilds the encoder from a model file. */
export function loadEncoderState(state: unknown): FeatureExtractor {
  const layer = v.object({
    weights: v.instance(Int8Array),
    scales: floatsSchema(),
    biases: floatsSchema(),
  });
  const schema = v.pipe(
    v.object({
      convolutions: v.pipe(v.array(layer), v.minLength(POOLED_EARLY + 2)),
      hidden: layer,
      output: layer,
      walking: layer,
    }),
    v.check(layersFit, 'the layers do not fit together'),
  );
  return createEncoder(parseState(ENCODER_KIND, schema, state));
}

function layersFit({ convolutions, hidden, output, walking }: EncoderWeights): boolean {
  const widths = [BODY_CHANNELS, ...convolutions.map(({ biases }) => biases.length)];
  const fits = ({ weights, scales, biases }: Layer, inputs: number): boolean =>
    biases.length > 0 &&
    scales.length === biases.length &&
    weights.length === inputs * biases.length;
  return (
    convolutions.every((layer, l) => fits(layer, WIDTH * widths[l])) &&
    fits(hidden, 2 * (widths[POOLED_EARLY + 1] + widths[convolutions.length])) &&
    fits(output, hidden.biases.length) &&
    fits(walking, output.biases.length) &&
    output.biases.length % 2 === 0
  );
}

function findAccelerometers(channels: readonly Channel[]): number[][] {
  const isAcceleration = (c: number): boolean =>
    c >= 0 && canonicalChannel(channels[c]).channel.unit === ACCELERATION;
  return channels
    .filter(({ name }) => /(?<!linear_)(?<=^|_)acc_x$/.test(name))
    .map(({ name }) => axesOf(name.slice(0, -'_x'.length), channels))
    .filter((axes) => axes.every(isAcceleration));
}

function accelerometersOf({ channels }: Windows): number[][] {
  const found = findAccelerometers(channels);
  if (found.length > 0) return found;
  throw new HarError(
    'mismatch',
    `The encoder needs a three-axis accelerometer with gravity, in a known unit, but the channels are ${quoteAll(channels.map(({ name }) => name))}.`,
  );
}

/** Embeds `count` equally long windows, whose samples are the rows of `input`. */
function bindNetwork(weights: EncoderWeights): (input: Rows, count: number) => Rows {
  const convolutions = weights.convolutions.map((layer) => bindLayer(layer, 0));
  const [hidden, output] = [bindLayer(weights.hidden, 0), bindLayer(weights.output, -Infinity)];
  return (input, count) => {
    const maps = [input];
    convolutions.forEach((layer, l) => maps.push(layer(unfold(maps[l], count, l === 0 ? 1 : 2))));
    const result = output(hidden(pool([maps[POOLED_EARLY + 1], maps[convolutions.length]], count)));
    const halves = { ...result, columns: result.columns / 2 };
    for (let half = 0; half < 2 * count; half++) toUnitLength(rowAt(halves, half));
    return result;
  };
}

/** A dense layer whose outputs are at least `floor`. */
function bindLayer({ weights, scales, biases }: Layer, floor: number): (input: Rows) => Rows {
  const [rows, columns] = [biases.length, weights.length / biases.length];
  const data = Float32Array.from(weights, (weight, i) => weight * scales[Math.floor(i / columns)]);
  const multiply = dotProductsWith({ rows, columns, data });
  return (input) => {
    const result = multiply(input);
    const sums = result.data;
    for (let at = 0; at < sums.length; at += rows) {
      for (let o = 0; o < rows; o++) sums[at + o] = Math.max(floor, sums[at + o] + biases[o]);
    }
    return result;
  };
}

/** One row for each place of the kernel, with zeros past a window's ends, so a product convolves. */
function unfold({ rows, columns, data }: Rows, count: number, stride: number): Rows {
  const length = rows / count;
  const places = Math.ceil(length / stride);
  const result = createRows(count * places, WIDTH * columns);
  for (let row = 0; row < result.rows; row++) {
    const start = Math.floor(row / places) * length;
    const first = (row % places) * stride - (WIDTH - 1) / 2;
    const [from, to] = [Math.max(0, first), Math.min(length, first + WIDTH)];
    const taps = data.subarray((start + from) * columns, (start + to) * columns);
    result.data.set(taps, (row * WIDTH + from - first) * columns);
  }
  return result;
}

/** For each window, the means and then the maxima over time of each map in turn. */
function pool(maps: readonly Rows[], count: number): Rows {
  const result = createRows(count, 2 * maps.reduce((sum, { columns }) => sum + columns, 0));
  let first = 0;
  for (const { rows, columns, data } of maps) {
    const length = rows / count;
    for (let row = 0; row < rows; row++) {
      const means = Math.floor(row / length) * result.columns + first;
      for (let c = 0, maxima = means + columns; c < columns; c++) {
        const value = data[row * columns + c];
        result.data[means + c] += value / length;
        result.data[maxima + c] = Math.max(result.data[maxima + c], value);
      }
    }
    first += 2 * columns;
  }
  return result;
}
