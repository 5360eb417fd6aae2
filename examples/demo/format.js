// How numbers are written on the page.
const two = (number) => String(number).padStart(2, '0');

export const percent = (share) => `${Math.round(100 * share)}%`;
export const whole = (number) => number.toLocaleString('en');

/** A time since the start: "4:05", "19:10:00" or "2 d 3:00:00". */
export function clock(seconds) {
  const all = Math.round(Math.abs(seconds));
  const [days, hours] = [Math.floor(all / 86_400), Math.floor(all / 3600) % 24];
  const [minutes, sign] = [Math.floor(all / 60) % 60, seconds <= -0.5 ? '−' : ''];
  const large = all < 3600 ? minutes : `${days ? `${days} d ` : ''}${hours}:${two(minutes)}`;
  return `${sign}${large}:${two(all % 60)}`;
}

/** A length of time: "45 s", "4 min 5 s" or "19 h 10 min". */
export function duration(seconds) {
  const all = Math.round(seconds);
  const both = (count, large, small) =>
    `${Math.floor(count / 60)} ${large}${count % 60 ? ` ${count % 60} ${small}` : ''}`;
  if (all < 60) return `${all} s`;
  return all < 3600 ? both(all, 'min', 's') : both(Math.round(all / 60), 'h', 'min');
}

/** A segment's count, as "12 reps" or "1 step", if it has one. */
export function countOf({ count, unit }) {
  if (!count) return '';
  return `${whole(count)} ${unit === 'steps' ? 'step' : 'rep'}${count === 1 ? '' : 's'}`;
}
