import * as v from 'valibot';
import { decodeBase64 } from '../../base/base64.js';
import { quoteAll } from '../../base/checks.js';
import { HarError } from '../../base/error.js';
import { floatsSchema, parseState } from '../../base/part.js';
import {
  convolution,
  poolOverTime,
  type QuantizedLayer as Layer,
} from '../../numeric/series/convolution.js';
import { createRows, rowAt, type Rows, sliceRows } from '../../numeric/rows.js';
import { dot, toUnitLength } from '../../numeric/vectors.js';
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
const WINDOWS_AT_ONCE = 8;
const UNKNOWN = /* @__PURE__ */ new Float32Array(3);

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
  const walking = Float32Array.from(
    weights.walking.weights,
    (it) => it * weights.walking.scales[0],
  );
  const size = weights.output.biases.length;
  // A live session asks for one window at a time, so what each call would make anew is kept.
  let batch = createRows(0, BODY_CHANNELS);
  let layout: { channels: readonly Channel[]; sensors: number[][]; aspects: string[] } | undefined;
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
        return dot(embed(input, 1).data, walking) + weights.walking.biases[0] > 0;
      }),
    extract(windows) {
      const { channels, offsets, rateHz, length } = windows;
      if (layout?.channels !== channels) {
        const sensors = accelerometersOf(windows);
        const halves = ASPECTS.flatMap((aspect) => new Array<string>(size / 2).fill(aspect));
        layout = { channels, sensors, aspects: sensors.flatMap(() => halves) };
      }
      const { sensors, aspects } = layout;
      const result = createRows(offsets.length * sensors.length, size);
      const steps = encodedLength(length, rateHz);
      if (batch.rows !== WINDOWS_AT_ONCE * steps)
        batch = createRows(WINDOWS_AT_ONCE * steps, BODY_CHANNELS);
      for (let from = 0; from < result.rows; from += WINDOWS_AT_ONCE) {
        const count = Math.min(WINDOWS_AT_ONCE, result.rows - from);
        for (let i = 0; i < count; i++) {
          const w = Math.floor((from + i) / sensors.length);
          const s = (from + i) % sensors.length;
          const axes = sensors[s].map((c) =>
            windows.signal[c].subarray(offsets[w], offsets[w] + length),
          );
          const upright = (s === 0 && windows.upright?.subarray(3 * w, 3 * w + 3)) || UNKNOWN;
          toBodyFrame(axes, rateHz, upright, sliceRows(batch, i * steps, (i + 1) * steps).data);
        }
        result.data.set(embed(sliceRows(batch, 0, count * steps), count).data, from * size);
      }
      return {
        rows: offsets.length,
        columns: aspects.length,
        data: result.data,
        frames: 1,
        aspects,
      };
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
    [...convolutions, hidden, output].every(({ biases }) => biases.length % 8 === 0)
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

/** Embeds `count` equally long windows, whose samples are the rows of `input`, into the scratch. */
function bindNetwork(weights: EncoderWeights): (input: Rows, count: number) => Rows {
  const convolutions = weights.convolutions.map((layer, l) =>
    convolution(layer, { width: WIDTH, stride: l === 0 ? 1 : 2, floor: 0 }),
  );
  const hidden = convolution(weights.hidden, { floor: 0 });
  const output = convolution(weights.output, {});
  const columns = weights.hidden.weights.length / weights.hidden.biases.length;
  const room = createRows(WINDOWS_AT_ONCE, columns);
  return (input, count) => {
    const pooled = sliceRows(room, 0, count);
    let map = input;
    convolutions.forEach((layer, l) => {
      map = layer(map, count);
      if (l === POOLED_EARLY) poolOverTime(map, pooled, 0);
    });
    poolOverTime(map, pooled, columns - 2 * map.columns);
    const result = output(hidden(pooled, count), count);
    const halves = { ...result, columns: result.columns / 2 };
    for (let half = 0; half < 2 * count; half++) toUnitLength(rowAt(halves, half));
    return result;
  };
}
