const AXES = ['x', 'y', 'z'];
const LEAST_RANGE = 15;
const GAP_SECONDS = 0.35;
const MOST_OUTLINED = 20_000;

/** Draws the acceleration, of the last `seconds` or of it all, and returns the range in m/s². */
export function plotSignal(canvas, { channels, times, values }, seconds) {
  const ratio = devicePixelRatio;
  const width = (canvas.width = Math.round(canvas.clientWidth * ratio));
  const height = (canvas.height = Math.round(canvas.clientHeight * ratio));
  const columns = AXES.map((axis) => channels.findIndex(({ name }) => name === `acc_${axis}`));
  const valueAt = (i, column) => values[i * channels.length + column];
  let peak = LEAST_RANGE;
  for (let i = 0; i < times.length; i++) {
    for (const column of columns) peak = Math.max(peak, Math.abs(valueAt(i, column)) || 0);
  }
  const range = 5 * Math.ceil(peak / 5);
  // A file's clock may jump, so its samples are spread evenly.
  const placeOf = (i) => (seconds ? 1 + (times[i] - times.at(-1)) / seconds : i / times.length);
  // A stride that is no whole number does not lock on to the rhythm of the motion.
  const stride = Math.max(1, times.length / (20 * width));

  const context = canvas.getContext('2d');
  const style = getComputedStyle(canvas);
  context.fillStyle = style.getPropertyValue('--rule');
  context.fillRect(0, height / 2, width, ratio);
  Object.assign(context, { lineWidth: (seconds ? 1.6 : 1) * ratio, lineJoin: 'round' });
  AXES.forEach((axis, a) => {
    context.strokeStyle = style.getPropertyValue(`--${axis}`);
    context.beginPath();
    for (let at = 0; at < times.length; at += stride) {
      const i = Math.floor(at);
      const point = [width * placeOf(i), (height / 2) * (1 - valueAt(i, columns[a]) / range)];
      if (times[i] - times[i - 1] > GAP_SECONDS) context.moveTo(...point);
      else context.lineTo(...point);
    }
    context.stroke();
  });
  return range;
}

/** An even choice of a long recording's samples, enough to draw, in bounded memory. */
export function createOutline(channels) {
  const width = channels.length;
  const outline = { channels, times: [], values: [], add };
  let [seen, next, stride] = [0, 0, 1];

  function add({ times, values }) {
    for (; next < seen + times.length; next += stride) {
      const i = Math.floor(next - seen);
      outline.times.push(0);
      outline.values.push(...values.subarray(i * width, (i + 1) * width));
      if (outline.times.length < MOST_OUTLINED) continue;
      outline.times.length /= 2;
      outline.values = outline.values.filter((_, at) => Math.floor(at / width) % 2 === 0);
      stride *= 2;
    }
    seen += times.length;
  }
  return outline;
}
