import { HarError } from '../../base/error.js';
import type { Channel } from '../../signal/recording.js';

/** A picture as a canvas gives it: `ImageData` fits. */
export interface RgbaImage {
  /** Pixels in a row. */
  width: number;
  /** Rows, from the top. */
  height: number;
  /** Red, green, blue and alpha bytes for each pixel. Alpha is not read. */
  data: Uint8ClampedArray | Uint8Array;
}

/** The 12 features of a picture. */
export function imageChannels(): Channel[] {
  return ['red', 'green', 'blue'].flatMap((color) =>
    ['mean', 'across', 'down', 'diagonal'].map((moment) => ({
      name: `${color}_${moment}`,
      unit: '1',
    })),
  );
}

/**
 * Per color, the mean of its intensity (0 to 1) times 1, x, y and xy, where x and y run from -1 to
 * 1 across and down the picture. So the picture's size does not matter.
 */
export function imageMoments({ width, height, data }: RgbaImage): number[] {
  if (!(width >= 1 && height >= 1) || data?.length !== 4 * width * height) {
    throw new HarError(
      'input',
      `A ${width} × ${height} picture needs 4 bytes (RGBA) for each pixel, but has ${data?.length} in all.`,
    );
  }
  const moments = new Array<number>(12).fill(0);
  for (let row = 0; row < height; row++) {
    const y = (2 * row + 1) / height - 1;
    for (let color = 0; color < 3; color++) {
      let [sum, byColumn] = [0, 0];
      for (let column = 0, at = 4 * row * width + color; column < width; column++, at += 4) {
        sum += data[at];
        byColumn += data[at] * column;
      }
      const across = (2 * byColumn + sum) / width - sum;
      moments[4 * color] += sum;
      moments[4 * color + 1] += across;
      moments[4 * color + 2] += sum * y;
      moments[4 * color + 3] += across * y;
    }
  }
  return moments.map((moment) => moment / (255 * width * height));
}
