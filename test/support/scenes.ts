import { readFileSync } from 'node:fs';
import { audioVisualFeatures } from '../../src/features/audio-visual/audio-visual.js';
import { createRandom } from '../../src/numeric/random.js';
import { createRecording } from '../../src/signal/create-recording.js';

/** The rate of the speech fixtures. */
export const SPEECH_RATE_HZ = 22050;
const WAV_HEADER_BYTES = 44;

/** Speech synthesized by espeak-ng: see scripts/make-speech-fixtures.sh. */
export function readSpeech(name: 'low-voice' | 'high-voice') {
  const bytes = readFileSync(new URL(`../fixtures/speech/${name}.wav`, import.meta.url));
  const length = (bytes.length - WAV_HEADER_BYTES) / 2;
  return Float32Array.from(
    { length },
    (_, i) => bytes.readInt16LE(WAV_HEADER_BYTES + 2 * i) / 32768,
  );
}

/** A picture whose color is given for each `x` and `y` from 0 to 1. */
export function draw(width: number, height: number, colorAt: (x: number, y: number) => number[]) {
  const data = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let i = 0; i < width * height; i++) {
    data.set(colorAt(((i % width) + 0.5) / width, (Math.floor(i / width) + 0.5) / height), 4 * i);
  }
  return { width, height, data };
}

const ROOMS = {
  office: { wall: [200, 200, 190], floor: [70, 80, 120], humHz: 120, hiss: 0.002, talk: 0.05 },
  kitchen: { wall: [220, 190, 110], floor: [150, 150, 150], humHz: 700, hiss: 0.02, talk: 0.2 },
  hall: { wall: [130, 140, 130], floor: [110, 70, 50], humHz: 0, hiss: 0.006, talk: 0.1 },
};

/**
 * A SIMULATED walk from a hall into and out of two rooms, as a microphone and a camera would give
 * it, with an event at each doorway. Light, noise and talk vary from visit to visit.
 */
export function simulateWalk(seed: number, visits: number) {
  const { uniform, normal } = createRandom(seed);
  const rateHz = SPEECH_RATE_HZ;
  const voices = [readSpeech('low-voice'), readSpeech('high-voice')];
  const features = audioVisualFeatures(rateHz);
  const hiss = Float32Array.from({ length: 3 * rateHz }, normal);
  const [times, samples, events] = [[], [], []];
  let now = 0;

  function stay({ wall, floor, humHz, hiss: level, talk }, seconds) {
    const [light, loudness] = [0.85 + 0.3 * uniform(), 0.7 + 0.6 * uniform()];
    const pcm = new Float32Array(seconds * rateHz);
    for (let i = 0; i < pcm.length; i++) {
      const hum = 0.02 * Math.sin((2 * Math.PI * humHz * i) / rateHz);
      pcm[i] = loudness * (level * hiss[i % hiss.length] + hum);
    }
    for (let second = 0; second < seconds - 2; second++) {
      if (uniform() < talk)
        voices[second % 2].forEach((value, i) => (pcm[second * rateHz + i] += 0.3 * value));
    }
    for (let time = 0; time < seconds; time += 0.25) {
      const [horizon, tilt] = [0.6 + 0.08 * normal(), 0.15 * normal()];
      const colorAt = (x, y) =>
        (y < horizon + tilt * (x - 0.5) ? wall : floor).map((c) => c * light);
      features.pushImage(draw(16, 12, colorAt), now + time);
    }
    const rows = features.pushAudio(pcm);
    times.push(...rows.times);
    samples.push(...rows.values);
    now += seconds;
  }

  const awhile = () => 12 + Math.floor(8 * uniform());
  stay(ROOMS.hall, awhile());
  for (let visit = 0; visit < visits; visit++) {
    const room = visit % 2 === 0 ? 'office' : 'kitchen';
    // A button is pressed a little before or after the doorway.
    events.push({ time: now + 0.3 * normal(), label: `enter ${room}` });
    stay(ROOMS[room], awhile());
    events.push({ time: now + 0.3 * normal(), label: `leave ${room}` });
    stay(ROOMS.hall, awhile());
  }
  const { channels } = features;
  return createRecording({
    channels,
    times,
    samples,
    events,
    subject: `day ${seed}`,
    source: 'simulated walk',
  });
}

/**
 * A SIMULATED noisy two-channel signal with a swell ("up"), a dip ("down") or a burst ("shake") about
 * every `apartSeconds`. Each lasts about `seconds`.
 */
export function simulateGestures(
  seed: number,
  {
    count = 12,
    seconds = 2,
    apartSeconds = 12,
    subject = `p${seed}`,
    labels = ['up', 'down', 'shake'],
  } = {},
) {
  const { uniform, normal } = createRandom(seed);
  const rateHz = 25;
  const samples = Array.from({ length: (count + 1) * apartSeconds * rateHz }, () => [
    0.2 * normal(),
    0.2 * normal(),
  ]);
  const events = Array.from({ length: count }, (_, index) => {
    const time = (index + 1 + 0.3 * (uniform() - 0.5)) * apartSeconds;
    const [length, height] = [
      Math.round(seconds * (0.8 + 0.4 * uniform()) * rateHz),
      1.5 + uniform(),
    ];
    const kind = index % labels.length;
    for (let i = 0; i < length; i++) {
      const swell = height * Math.sin((Math.PI * i) / length);
      samples[Math.round(time * rateHz - length / 2) + i][kind === 2 ? 1 : 0] +=
        swell * [1, -1, normal()][kind];
    }
    return { time, label: labels[kind] };
  });
  const channels = [
    { name: 'strain', unit: 'V' },
    { name: 'pressure', unit: 'V' },
  ];
  return createRecording({ channels, rateHz, samples, events, subject });
}
