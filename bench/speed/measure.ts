import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import type { Measurement } from './benchmark.js';

const MOST_RUNS = 10;
const ENOUGH_SECONDS = 2;

/**
 * Times `work`, repeating it while it is short, and reports to the runner. `answer` turns its
 * result into the numbers that peers must agree with, and is not timed. measure.py does the same.
 */
export async function measure<Result>(
  work: () => Result | Promise<Result>,
  answer: (result: Result) => Iterable<number> | Promise<Iterable<number>>,
): Promise<void> {
  const whole = process.env.HAR_BENCH_WHOLE === '1';
  let start = whole ? 0 : now();
  const result = await work();
  const times = [now() - start];
  const peakMb = peakMegabytes();
  const numbers = Array.from(await answer(result));
  while (!whole && times.length < MOST_RUNS && times.reduce((a, b) => a + b) < ENOUGH_SECONDS) {
    start = now();
    await work();
    times.push(now() - start);
  }
  const seconds = Math.min(...times);
  const report: Measurement = { seconds, firstSeconds: times[0], peakMb, answer: numbers };
  writeFileSync(process.env.HAR_BENCH_REPORT ?? process.stdout.fd, JSON.stringify(report));
}

/** Seconds since the process was started, by the wall clock or of processor time. */
function now(): number {
  if (process.env.HAR_BENCH_WALL === '1') {
    return (
      (performance.timeOrigin + performance.now() - Number(process.env.HAR_BENCH_STARTED)) / 1000
    );
  }
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function peakMegabytes(): number {
  // On Linux, maxRSS starts at the size of the parent process.
  const status = existsSync('/proc/self/status') ? readFileSync('/proc/self/status', 'utf8') : '';
  return Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS) / 1024;
}
