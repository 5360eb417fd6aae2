import { HarError } from '../../base/error.js';
import type { Channel, Samples } from '../../signal/recording.js';
import { AUDIO_FRAME_RATE_HZ, audioChannels, createAudioFramer } from './audio.js';
import { imageChannels, imageMoments, type RgbaImage } from './image.js';

/** Joins a microphone and a camera into one stream of features. The sound sets the clock. */
export interface AudioVisualFeatures {
  /** The 24 features: 10 mel bands, volume, seconds since speech and 12 image moments. */
  readonly channels: readonly Channel[];
  /**
   * Takes a picture, which stands until the next. `time` is in seconds since the first sound
   * sample and defaults to now; a picture must be pushed before the sound of its time.
   */
  pushImage(image: RgbaImage, time?: number): void;
  /**
   * Takes the next mono samples, from -1 to 1, and returns one row for each 0.2 s that they
   * complete. Before the first picture, the image moments are missing values.
   */
  pushAudio(pcm: Float32Array): Samples;
}

/**
 * The 24 audio-visual features of Clarkson et al. at 5 Hz, from sound as Web Audio gives it and
 * pictures as a canvas does. The paper names the features only; the definitions are ours.
 *
 * @example
 * const features = audioVisualFeatures(audioContext.sampleRate);
 * features.pushImage(canvas.getImageData(0, 0, 64, 48));
 * const { times, values } = features.pushAudio(buffer.getChannelData(0));
 */
export function audioVisualFeatures(sampleRateHz: number): AudioVisualFeatures {
  const frameAudio = createAudioFramer(sampleRateHz);
  const channels = [...audioChannels(), ...imageChannels()];
  const waiting: { frame: number; moments: number[] }[] = [];
  let shown = imageChannels().map(() => NaN);
  let done = 0;
  return {
    channels,
    pushImage(image, time = done / AUDIO_FRAME_RATE_HZ) {
      const frame = Math.max(done, Math.floor(time * AUDIO_FRAME_RATE_HZ + 1e-6));
      const last = waiting.at(-1)?.frame ?? -1;
      if (!Number.isFinite(time) || frame < last) {
        throw new HarError(
          'input',
          `Pictures must come in order of time, but one is at ${time} s.`,
        );
      }
      waiting[waiting.length - (frame === last ? 1 : 0)] = { frame, moments: imageMoments(image) };
    },
    pushAudio(pcm) {
      const frames = frameAudio(pcm);
      const times = new Float64Array(frames.length);
      const values = new Float32Array(frames.length * channels.length);
      let taken = 0;
      frames.forEach((sound, row) => {
        if (waiting[taken]?.frame === done) shown = waiting[taken++].moments;
        values.set([...sound, ...shown], row * channels.length);
        times[row] = (done++ + 0.5) / AUDIO_FRAME_RATE_HZ;
      });
      waiting.splice(0, taken);
      return { times, values };
    },
  };
}
