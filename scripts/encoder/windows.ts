/** Prepares what train.py learns from: augmented windows in the body's frame, and their meanings. */
import { closeSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { TOP_RATING } from '../../src/english/lexicon/attributes.js';
import type { ActivitySpace } from '../../src/english/lexicon/space.js';
import { toBodyFrame } from '../../src/features/encoder/body-frame.js';
import { createRandom, type Random } from '../../src/numeric/random.js';
import { toUnitLength } from '../../src/numeric/vectors.js';
import { GRAVITY } from '../../src/signal/units.js';
import { turn, wander } from '../../src/simulation/pose.js';
import { axesOf, RATE_HZ, withVigor, type Take } from './sources.js';

/** Windows of 1.5, 3, 5 and 10 s, and the share of the pairs that each gets. */
const SHARES = { 30: 0.12, 60: 0.2, 100: 0.64, 200: 0.04 };
/** A channel is stored as a byte, in these steps. */
const STEP = 1 / 32;
const HIDDEN_UPRIGHT = 0.42;
const WRONG_UPRIGHT = 0.03;
const NO_UPRIGHT = new Float32Array(3);

/**
 * Writes pairs of windows, each two cuts of one take, for each activity of each source.
 * `windows-N.bin` holds those of N samples, and `index.json` says which class each pair is of.
 */
export function writeWindows(takes: Take[], space: ActivitySpace, folder: string): void {
  const random = createRandom(2);
  const groups = new Map<string, Take[]>();
  for (const take of takes) {
    const key = `${take.source}/${take.activity}`;
    groups.set(key, [...(groups.get(key) ?? []), take]);
  }
  const augment = createAugmenter(takes, space, random);
  const pairs: Record<string, number[]> = {};
  for (const [size, share] of Object.entries(SHARES)) {
    const file = openSync(join(folder, `windows-${size}.bin`), 'w');
    pairs[size] = [...groups.values()].flatMap((group, index) => {
      // A clip may be held at its ends to fill a window, up to three times its length.
      const usable = group.filter(({ values }) => values.length >= Math.max(60, Number(size)));
      const count = usable.length > 0 ? Math.round(share * pairsOf(group)) : 0;
      return Array.from({ length: count }, () => {
        const take = usable[random.integer(usable.length)];
        for (const window of cutPair(take, Number(size), augment, random)) {
          const bytes = new Int8Array(window.length);
          for (let i = 0; i < bytes.length; i++) {
            bytes[i] = Math.max(-127, Math.min(127, Math.round(window[i] / STEP)));
          }
          writeSync(file, bytes);
        }
        return index;
      });
    });
    closeSync(file);
  }
  const classes = [...groups.values()].map(([take]) => ({
    source: take.source,
    activity: take.activity,
    placement: take.placement,
    simulated: isSimulated(take),
    meaning: [...space.embed(take.activity).vectors.data],
  }));
  writeFileSync(join(folder, 'index.json'), JSON.stringify({ step: STEP, classes, pairs }));
}

function isSimulated({ source }: Take): boolean {
  return source.startsWith('simulated');
}

/** More for a real activity with more minutes, but far less than in proportion. */
function pairsOf(group: Take[]): number {
  if (isSimulated(group[0])) return group[0].placement === 'wrist' ? 380 : 70;
  const minutes = group.reduce((sum, { values }) => sum + values.length, 0) / 3 / RATE_HZ / 60;
  return Math.min(1100, 140 * Math.sqrt(minutes));
}

/** Two cuts of a take, at another tempo, with an upright that is a little off, wrong or hidden. */
function cutPair(take: Take, size: number, augment: Augmenter, random: Random): Float32Array[] {
  const length = Math.round(size * Math.exp(0.07 * random.normal()));
  const vary = augment(take);
  const stray = random.uniform() < WRONG_UPRIGHT ? 10 : 0.07;
  const upright = take.upright?.map((value) => value + stray * random.normal()) ?? NO_UPRIGHT;
  return [0, 1].map(() => {
    const shown = random.uniform() < HIDDEN_UPRIGHT ? NO_UPRIGHT : toUnitLength(upright);
    // Declaring another rate changes the tempo, and brings the length back to `size`.
    return toBodyFrame(vary(busyCut(take, length, random)), (RATE_HZ * length) / size, shown);
  });
}

/** Draws a way in which another person with another device might have given a take's windows. */
export type Augmenter = (take: Take) => (axes: Float32Array[]) => Float32Array[];

/** An augmenter that roughens simulated windows with the irregular movements among these takes. */
export function createAugmenter(takes: Take[], space: ActivitySpace, random: Random): Augmenter {
  const names = new Set(takes.map(({ activity }) => activity));
  const irregularities = new Map(
    [...names].map((it) => [it, 1 - space.explain(it).attributes.periodicity / TOP_RATING]),
  );
  const irregularity = ({ activity }: Take): number => irregularities.get(activity) ?? 0;
  const textures = takes.filter(
    (it) => !isSimulated(it) && it.values.length >= 3 * 300 && irregularity(it) > 0.3,
  );
  return (take) => {
    const vigor = Math.exp(0.12 * random.normal());
    const mixing = [0, 1, 2].map(() => [0, 1, 2].map(() => 0.1 * random.normal()));
    const device = drawDevice(random);
    const texture = isSimulated(take) && textures[random.integer(textures.length)];
    const roughness = (0.14 + 0.2 * irregularity(take)) * Math.exp(0.55 * random.normal());
    return (window) => {
      const axes = mixed(window, mixing).map((axis) => withVigor(axis, vigor));
      if (texture) {
        const size = roughness * Math.min(spread(axes), GRAVITY);
        addWobble(axes, size / GRAVITY, random);
        addTexture(axes, cut(texture, axes[0].length, random), size, random);
      }
      return axes.map(device);
    };
  };
}

/** Where clips include idle time, the liveliest of three cuts. */
function busyCut(take: Take, length: number, random: Random): Float32Array[] {
  const tries = /^(umafall|sisfall)/.test(take.source) ? 3 : 1;
  const cuts = Array.from({ length: tries }, () => cut(take, length, random));
  return cuts.reduce((best, axes) => (spread(axes) > spread(best) ? axes : best));
}

function cut({ values }: Take, length: number, random: Random): Float32Array[] {
  const count = values.length / 3;
  const first = Math.round((count - length) * random.uniform());
  const samples = new Float32Array(3 * length).map((_, i) => {
    const at = Math.max(0, Math.min(count - 1, first + Math.floor(i / 3)));
    return values[3 * at + (i % 3)];
  });
  return axesOf(samples);
}

/** Leaks a little of each axis's motion into the others, as another way of moving would. */
function mixed(axes: Float32Array[], mixing: number[][]): Float32Array[] {
  const [x, y, z] = axes
    .map((axis) => withVigor(axis, 0)[0])
    .map((mean, c) => axes[c].map((it) => it - mean));
  return mixing.map(([a, b, c], row) =>
    axes[row].map((value, i) => value + a * x[i] + b * y[i] + c * z[i]),
  );
}

/** Turns the sensor to and fro about the limb, by about this many radians. */
function addWobble([, y, z]: Float32Array[], radians: number, random: Random): void {
  const angleAt = wander(random, 0.15, 1.5);
  for (let i = 0; i < y.length; i++)
    [y[i], z[i]] = turn(y[i], z[i], radians * angleAt(i / RATE_HZ));
}

/** Adds the quick part of a real recording, so that a simulation is not known by its smoothness. */
function addTexture(
  axes: Float32Array[],
  real: Float32Array[],
  size: number,
  random: Random,
): void {
  const reach = 1 + random.integer(8);
  const quick = real.map((axis) =>
    axis.map((value, i) => value - ((axis[i - reach] ?? value) + (axis[i + reach] ?? value)) / 2),
  );
  const gain = size / (spread(quick) + 0.01);
  axes.forEach((axis, c) => quick[c].forEach((value, i) => (axis[i] += gain * value)));
}

/** A sensor's errors: gain, offset, noise, a coarse or narrow scale, and a low rate's blur. */
function drawDevice(random: Random): (axis: Float32Array, c: number) => Float32Array {
  const gains = [0, 1, 2].map(() => 1 + 0.015 * random.normal());
  const offsets = [0, 1, 2].map(() => 0.2 * random.normal());
  const noise = 0.012 * Math.exp(0.8 * random.normal());
  const step = GRAVITY / (random.uniform() < 0.15 ? 64 : 4096);
  const range = GRAVITY * [2, 4, 8, 8, 16][random.integer(5)];
  const blur = random.uniform() < 0.25 ? 0.25 * random.uniform() : 0;
  return (axis, c) =>
    axis.map((value, i) => {
      const around = (axis[i - 1] ?? value) + (axis[i + 1] ?? value);
      const felt = gains[c] * (value + blur * (around - 2 * value)) + offsets[c];
      const noisy = felt + noise * Math.sqrt(12) * (random.uniform() - 0.5);
      return step * Math.round(Math.max(-range, Math.min(range, noisy)) / step);
    });
}

function spread(axes: Float32Array[]): number {
  const variances = axes.map((axis) => {
    const mean = axis.reduce((a, b) => a + b) / axis.length;
    return axis.reduce((sum, value) => sum + (value - mean) ** 2, 0) / axis.length;
  });
  return Math.sqrt(variances[0] + variances[1] + variances[2]);
}
