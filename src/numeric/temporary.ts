// A fresh buffer costs microseconds, and more in a browser, so work that is done every second takes
// its arrays from one that is used again.
const BYTES = 2 ** 21;

let buffer: ArrayBuffer | undefined;
/** Outside of any work the buffer counts as full. */
let used = BYTES;

/** Runs some work whose result holds no {@link temporary} array. */
export function withTemporaries<Result>(work: () => Result): Result {
  used = 0;
  try {
    return work();
  } finally {
    used = BYTES;
  }
}

/** Zeros that last until the present {@link withTemporaries} returns. */
export function temporary<Values extends Float32Array | Float64Array | Uint8Array>(
  Type: {
    BYTES_PER_ELEMENT: number;
    new (buffer: ArrayBuffer, at: number, length: number): Values;
  },
  length: number,
): Values {
  const bytes = 8 * Math.ceil((length * Type.BYTES_PER_ELEMENT) / 8);
  if (used + bytes > BYTES) return new Type(new ArrayBuffer(bytes), 0, length);
  used += bytes;
  return new Type((buffer ??= new ArrayBuffer(BYTES)), used - bytes, length).fill(0) as Values;
}
