import { createJoltFinder, REGULAR, type Jolt } from './gait.js';
import { RATE_HZ, type Track } from './track.js';

/** In m/s². Out of rhythm, a lower jolt is no step; in rhythm, it is less than full evidence of a gait. */
const HEIGHT = { irregular: 0.35, full: 0.9 };
/** So many full jolts in rhythm show a gait. */
const SURE_JOLTS = 4;
/** Fewer or irregular jolts count only this soon after a sure gait, and with the device held alike. */
const AFTER_GAIT = { seconds: 300, cosine: 0.75, jolts: 2 };
/** The jolts at each end of a bout that are compared with their neighbors. */
const EDGE = 4;
const EDGE_SHARE = 0.45;
/** So many jolts may wait for the evidence that they are of a gait. */
const UNDECIDED_JOLTS = 12;
/** A longer wait for the next jolt ends a bout, unless the gait is measured to be that slow. */
export const LONGEST_STEP_SECONDS = 1.05;

/** Finds steps as a track grows. It needs the track's last {@link STEP_MEMORY_SECONDS}. */
export interface StepFinder {
  /** Takes what is new in the track. */
  advance(ended?: boolean): void;
  /** The times of the latest steps of a bout under way, of which the last may yet be withdrawn. */
  pending(): number[];
}

export const STEP_MEMORY_SECONDS = 6;

/** Joins jolts into bouts, and hands over the times of those that are steps, in order. */
export function createStepFinder(track: Track, take: (time: number) => void): StepFinder {
  let bout: Jolt[] = [];
  let [evidence, started] = [0, false];
  let latest = NaN;
  let lastSure: Jolt | undefined;

  /** Decides all of the bout but its last `kept` jolts. */
  function decide(kept: number): void {
    if (!started) bout = trimmed(bout);
    let steps = bout.splice(0, Math.max(0, bout.length - kept));
    if (evidence < SURE_JOLTS) {
      steps = steps.filter(followsGait);
      if (steps.length < AFTER_GAIT.jolts) steps = [];
    }
    // The first jolt is the push that sets the body moving.
    for (const { time } of steps.slice(started ? 0 : 1)) take(time);
    started = true;
  }

  function followsGait({ time, gait }: Jolt): boolean {
    if (!lastSure || time - lastSure.time > AFTER_GAIT.seconds) return false;
    const [a, b] = [gait.posture, lastSure.gait.posture];
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] > AFTER_GAIT.cosine;
  }

  function close(): void {
    if (bout.length === 0) return;
    bout = trimmed(bout.reverse()).reverse();
    decide(0);
    [evidence, started] = [0, false];
  }

  const findJolts = createJoltFinder(track, (jolt) => {
    const { time, height, gait } = jolt;
    if (gait.regularity < 0.35 && height < HEIGHT.irregular) return;
    const longest = Math.max(
      LONGEST_STEP_SECONDS,
      gait.regularity > REGULAR ? (0.7 * gait.stride) / RATE_HZ : 0,
    );
    if (time - latest >= longest) close();
    latest = time;
    bout.push(jolt);
    if (gait.regularity > 0.45) {
      evidence += Math.min(1, height / HEIGHT.full) ** 2;
      if (evidence >= SURE_JOLTS && bout.length > 2) lastSure = bout[bout.length - 3];
    }
    const kept = evidence < SURE_JOLTS ? UNDECIDED_JOLTS : EDGE + 1;
    if (bout.length >= 2 * kept) decide(kept);
  });

  return {
    advance(ended = false) {
      const reached = findJolts(ended);
      if (ended || reached - latest > 1.5) close();
    },
    pending: () =>
      evidence < SURE_JOLTS ? [] : bout.slice(started ? 0 : 1).map(({ time }) => time),
  };
}

/** Without the first jolts, as long as they are much lower than those after them: shifts of weight. */
function trimmed(jolts: Jolt[]): Jolt[] {
  const first = jolts.findIndex(({ height }, i) => {
    const after = jolts.slice(i + 1, i + 1 + EDGE);
    return height * after.length >= EDGE_SHARE * after.reduce((sum, jolt) => sum + jolt.height, 0);
  });
  return jolts.slice(first);
}
