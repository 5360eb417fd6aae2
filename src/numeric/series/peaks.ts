/**
 * The top of the parabola through a local maximum and its two neighbors: how far it lies from the
 * middle one, from -0.5 to 0.5 of their spacing, and its height.
 */
export function refinePeak(
  before: number,
  here: number,
  after: number,
): { shift: number; height: number } {
  const shift = (after - before) / (2 * (2 * here - before - after));
  return { shift, height: here + (shift * (after - before)) / 4 };
}
