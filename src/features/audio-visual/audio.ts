import { checkRange } from '../../base/checks.js';
import { HarError } from '../../base/error.js';
import { realFft } from '../../numeric/series/fft.js';
import type { Channel } from '../../signal/recording.js';
import { isSpeech, SLICE_SECONDS, voicePitch } from './speech.js';

/** Frames per second, as in Clarkson et al. */
export const AUDIO_FRAME_RATE_HZ = 5;
/** Only the telephone band is used, so that every sample rate from 8 kHz gives the same features. */
const TOP_HZ = 4000;
const BOTTOM_HZ = 50;
const MEL_BANDS = 10;
const SLICES_PER_FRAME = 9;
const SILENT_POWER = 1e-10;
const LONGEST_SINCE_SPEECH_SECONDS = 10;
/** Web Audio's samples may pass 1 a little; whole-number PCM passes it by thousands. */
const LARGEST_SAMPLE = 16;

/** The 12 features of sound. */
export function audioChannels(): Channel[] {
  return [
    ...Array.from({ length: MEL_BANDS }, (_, band) => ({ name: `mel_${band + 1}`, unit: 'dB' })),
    { name: 'volume', unit: 'dB' },
    { name: 'since_speech', unit: 's' },
  ];
}

/** Makes a function that takes the next mono samples and returns the frames that they complete. */
export function createAudioFramer(sampleRateHz: number): (pcm: Float32Array) => number[][] {
  checkRange('sampleRateHz', sampleRateHz, 2 * TOP_HZ, 384_000);
  const describe = createDescriber(sampleRateHz);
  const buffer = new Float32Array(Math.ceil(sampleRateHz / AUDIO_FRAME_RATE_HZ));
  // Rounding each boundary, not the length, keeps frames on the clock at any rate.
  const boundary = (frame: number): number =>
    Math.round((frame * sampleRateHz) / AUDIO_FRAME_RATE_HZ);
  let [done, filled] = [0, 0];
  return (pcm) => {
    checkPcm(pcm);
    const frames: number[][] = [];
    for (let at = 0; at < pcm.length;) {
      const length = boundary(done + 1) - boundary(done);
      const part = pcm.subarray(at, at + length - filled);
      buffer.set(part, filled);
      at += part.length;
      filled += part.length;
      if (filled < length) break;
      frames.push(describe(buffer.subarray(0, length)));
      [done, filled] = [done + 1, 0];
    }
    return frames;
  };
}

/** Describes a frame by the power spectra of short slices of it, in triangular mel bands. */
function createDescriber(sampleRateHz: number): (frame: Float32Array) => number[] {
  const length = Math.round(SLICE_SECONDS * sampleRateHz);
  // Padding keeps the autocorrelation from wrapping around at the lags of a voice.
  const fft = realFft(1.5 * length);
  const binHz = sampleRateHz / fft.size;
  const hann = new Float64Array(length).map(
    (_, i) => Math.sin((Math.PI * (i + 0.5)) / length) ** 2,
  );
  const scale = 2 / (fft.size * hann.reduce((sum, weight) => sum + weight * weight, 0));
  const tapered = new Float64Array(length);
  const spectrum = new Float64Array(Math.floor(TOP_HZ / binHz) + 1);
  // Band `b` rises from place `b` to its peak at `b + 1`, and falls to zero at `b + 2`.
  const melStep = (toMel(TOP_HZ) - toMel(BOTTOM_HZ)) / (MEL_BANDS + 1);
  const places = spectrum.map((_, k) => (toMel(k * binHz) - toMel(BOTTOM_HZ)) / melStep);
  let framesSinceSpeech = Infinity;
  return (frame) => {
    const power = removeOffset(frame);
    const bands = new Float64Array(MEL_BANDS);
    const pitches = Array.from({ length: SLICES_PER_FRAME }, (_, slice) => {
      const first = Math.round((slice * (frame.length - length)) / (SLICES_PER_FRAME - 1));
      for (let i = 0; i < length; i++) tapered[i] = frame[first + i] * hann[i];
      const powers = fft.power(tapered);
      for (let k = 0; k < spectrum.length; k++) {
        spectrum[k] = powers[k] * scale;
        const band = Math.floor(places[k]);
        const rise = places[k] - band;
        if (band >= 0 && band < MEL_BANDS) bands[band] += rise * spectrum[k];
        if (band >= 1 && band <= MEL_BANDS) bands[band - 1] += (1 - rise) * spectrum[k];
      }
      return voicePitch(spectrum, binHz);
    });
    framesSinceSpeech = isSpeech(pitches) ? 0 : framesSinceSpeech + 1;
    return [
      ...bands.map((sum) => decibels(sum / SLICES_PER_FRAME)),
      decibels(power),
      Math.min(LONGEST_SINCE_SPEECH_SECONDS, framesSinceSpeech / AUDIO_FRAME_RATE_HZ),
    ];
  };
}

/** Takes out a microphone's constant offset, and returns the mean square of what is left. */
function removeOffset(frame: Float32Array): number {
  let [sum, squares] = [0, 0];
  for (let i = 0; i < frame.length; i++) sum += frame[i];
  for (let i = 0; i < frame.length; i++) squares += (frame[i] -= sum / frame.length) ** 2;
  return squares / frame.length;
}

function toMel(hz: number): number {
  return 2595 * Math.log10(1 + hz / 700);
}

function decibels(power: number): number {
  return 10 * Math.log10(power + SILENT_POWER);
}

function checkPcm(pcm: Float32Array): void {
  const advice = 'Pass one channel as a Float32Array from -1 to 1; divide 16-bit samples by 32768.';
  if (!ArrayBuffer.isView(pcm))
    throw new HarError('input', `The sound is no typed array. ${advice}`);
  for (let i = 0; i < pcm.length; i++) {
    if (Math.abs(pcm[i]) <= LARGEST_SAMPLE) continue;
    throw new HarError('input', `Sound sample ${i} is ${pcm[i]}. ${advice}`);
  }
}
