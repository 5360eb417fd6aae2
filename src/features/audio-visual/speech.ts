import { realFft } from '../../numeric/series/fft.js';
import { refinePeak } from '../../numeric/series/peaks.js';

/** Long enough for three periods of a low voice. */
export const SLICE_SECONDS = 0.04;
const LOWEST_PITCH_HZ = 70;
const HIGHEST_PITCH_HZ = 400;
/** Above this, a voice's harmonics blur and noise takes over. */
const VOICED_BAND_HZ = 1500;
const QUIETEST_POWER = 1e-7;
const LEAST_PERIODICITY = 0.7;
const LEAST_HARMONICS = 3;
/** A peak of the spectrum counts as a harmonic down to this share of the strongest one's power. */
const WEAKEST_HARMONIC = 0.002;
/** A voice's pitch moves by less than this share between slices; more is another note. */
const LARGEST_PITCH_STEP = 0.1;
const LEAST_GLIDE = 0.01;
const LEAST_VOICED_SLICES = 4;

/** The pitch of a slice in Hz, from its power spectrum; NaN unless it is periodic and rich. */
export function voicePitch(spectrum: Float64Array, binHz: number): number {
  const band = spectrum.subarray(0, Math.ceil(VOICED_BAND_HZ / binHz));
  if (countHarmonics(band) < LEAST_HARMONICS) return NaN;
  // The real part of a power spectrum's transform is the autocorrelation.
  const fft = realFft(8 * band.length);
  const lagsPerSecond = fft.size * binHz;
  const transform = fft.transform(band);
  if (transform[0] < QUIETEST_POWER) return NaN;
  const periodicity = (lag: number): number =>
    transform[2 * lag] / transform[0] / hannOverlap(lag / lagsPerSecond / SLICE_SECONDS);

  let [best, pitch] = [LEAST_PERIODICITY, NaN];
  const longest = lagsPerSecond / LOWEST_PITCH_HZ;
  for (let lag = Math.floor(lagsPerSecond / HIGHEST_PITCH_HZ); lag <= longest; lag++) {
    if (transform[2 * lag] <= 0) continue;
    const here = periodicity(lag);
    if (here <= best) continue;
    const [before, after] = [periodicity(lag - 1), periodicity(lag + 1)];
    if (here <= before || here < after) continue;
    pitch = lagsPerSecond / (lag + refinePeak(before, here, after).shift);
    // A multiple of the period fits as well as the period, so a longer lag must be clearly better.
    best = here + 0.1;
  }
  return pitch;
}

/**
 * Whether the pitches of consecutive slices are those of speech: voiced for a while, and gliding.
 * Hums and the notes of most instruments hold their pitch.
 */
export function isSpeech(pitches: readonly number[]): boolean {
  let run: number[] = [];
  for (const pitch of pitches) {
    if (Math.abs(pitch / run[run.length - 1] - 1) < LARGEST_PITCH_STEP) run.push(pitch);
    else run = [pitch];
    if (run.length >= LEAST_VOICED_SLICES && glides(run.slice(-LEAST_VOICED_SLICES))) return true;
  }
  return false;
}

/** Whether the pitch moves one way throughout, rather than jittering or taking a single step. */
function glides(pitches: readonly number[]): boolean {
  const whole = Math.log(pitches[pitches.length - 1] / pitches[0]);
  const shares = pitches.slice(1).map((pitch, i) => Math.log(pitch / pitches[i]) / whole);
  return Math.abs(whole) >= LEAST_GLIDE && shares.every((share) => share > 0.1);
}

function countHarmonics(band: Float64Array): number {
  const least = WEAKEST_HARMONIC * Math.max(...band);
  let count = 0;
  for (let k = 1; k < band.length - 1; k++) {
    if (band[k] > least && band[k] > band[k - 1] && band[k] >= band[k + 1]) count++;
  }
  return count;
}

/** The autocorrelation of a Hann window at a lag of `share` of its length. */
function hannOverlap(share: number): number {
  const angle = 2 * Math.PI * share;
  return ((1 - share) * (2 + Math.cos(angle))) / 3 + Math.sin(angle) / (2 * Math.PI);
}
