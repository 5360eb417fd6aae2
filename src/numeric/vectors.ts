type Vector = Float32Array | Float64Array;

/** The sum of some values, or of a `term` made from each. */
export function sumOf(
  values: ArrayLike<number>,
  term?: (value: number, i: number) => number,
): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += term ? term(values[i], i) : values[i];
  return sum;
}

/** The dot product, summed in double precision. */
export function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** The Euclidean length. */
export function lengthOf(vector: Vector): number {
  return Math.sqrt(dot(vector, vector));
}

/** The cosine of the angle between two vectors; 0 when either is all zeros. */
export function cosine(a: Vector, b: Vector): number {
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)) || 0;
}

/** Scales a vector in place; zeros stay zeros. */
export function toUnitLength(vector: Float32Array): Float32Array {
  const length = lengthOf(vector) || 1;
  for (let i = 0; i < vector.length; i++) vector[i] /= length;
  return vector;
}

/** The index of the first value that is not finite, or -1. */
export function firstNotFinite(vector: Float32Array): number {
  for (let i = 0; i < vector.length; i++) if (!Number.isFinite(vector[i])) return i;
  return -1;
}

/** The lowest and the highest value. */
export type Extent = readonly [number, number];

/** The extent of the finite values; 0 to 1 when there are none. */
export function extentOf(...series: ArrayLike<number>[]): Extent {
  let [low, high] = [Infinity, -Infinity];
  for (const values of series) {
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      if (value < low && value > -Infinity) low = value;
      if (value > high && value < Infinity) high = value;
    }
  }
  return low <= high ? [low, high] : [0, 1];
}
