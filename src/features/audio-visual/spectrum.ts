import { realFft } from '../../numeric/fft.js';

/** Only the telephone band is used, so that every sample rate from 8 kHz gives the same features. */
export const TOP_HZ = 4000;
/** Long enough for three periods of a low voice. */
export const SLICE_SECONDS = 0.04;
export const MEL_BANDS = 10;
const BOTTOM_HZ = 50;

/** Power spectra of short slices of sound at one sample rate. */
export interface Spectrometer {
  /** Samples in a slice. */
  length: number;
  /** The spacing of the spectrum's bins. */
  binHz: number;
  /** Mean square amplitude per bin up to {@link TOP_HZ}; overwritten by the next call. */
  measure(slice: Float32Array): Float64Array;
  /** Adds a spectrum's power in each mel band to `bands`. */
  addBands(spectrum: Float64Array, bands: Float64Array): void;
}

/** Makes a spectrometer with a Hann window and triangular mel bands. */
export function createSpectrometer(sampleRateHz: number): Spectrometer {
  const length = Math.round(SLICE_SECONDS * sampleRateHz);
  // Padding keeps the autocorrelation from wrapping around at the lags of a voice.
  const fft = realFft(1.5 * length);
  const binHz = sampleRateHz / fft.size;
  const hann = Float64Array.from(
    { length },
    (_, i) => Math.sin((Math.PI * (i + 0.5)) / length) ** 2,
  );
  const scale = 2 / (fft.size * hann.reduce((sum, weight) => sum + weight * weight, 0));
  const tapered = new Float64Array(length);
  const spectrum = new Float64Array(Math.floor(TOP_HZ / binHz) + 1);
  // Band `b` rises from place `b` to its peak at `b + 1`, and falls to zero at `b + 2`.
  const melStep = (toMel(TOP_HZ) - toMel(BOTTOM_HZ)) / (MEL_BANDS + 1);
  const places = spectrum.map((_, k) => (toMel(k * binHz) - toMel(BOTTOM_HZ)) / melStep);
  return {
    length,
    binHz,
    measure(slice) {
      for (let i = 0; i < length; i++) tapered[i] = slice[i] * hann[i];
      const power = fft.power(tapered);
      for (let k = 0; k < spectrum.length; k++) spectrum[k] = power[k] * scale;
      return spectrum;
    },
    addBands(power, bands) {
      for (let k = 0; k < power.length; k++) {
        const band = Math.floor(places[k]);
        const rise = places[k] - band;
        if (band >= 0 && band < MEL_BANDS) bands[band] += rise * power[k];
        if (band >= 1 && band <= MEL_BANDS) bands[band - 1] += (1 - rise) * power[k];
      }
    },
  };
}

function toMel(hz: number): number {
  return 2595 * Math.log10(1 + hz / 700);
}
