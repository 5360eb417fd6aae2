// What is written into the page. Names and messages go in as text, never as markup.
import { percent } from './format.js';
import { plotSignal } from './signal-plot.js';

export const NO_LABEL = 'none fits';
// The first six are Okabe and Ito's, which stay apart under the common kinds of color blindness.
const COLORS = '#0072b2 #e69f00 #009e73 #cc79a7 #d55e00 #56b4e9 #7a5fd0 #8c5a2b #a3c221 #c2185b';
const GOLDEN_ANGLE = 137.5;

const namesInUse = new Map();
const colorNumbers = new Map();
const rows = new Map();
let plotted = [];

export const byId = (id) => document.getElementById(id);

export function say(id, text = '', isError = false) {
  setText(id, text);
  byId(id).classList.toggle('error', isError);
}

/** `kind` is 'sensors', 'simulated', 'file' or 'none'. */
export function showSource(kind, name) {
  setText('source', name);
  byId('source').classList.toggle('simulated', kind === 'simulated');
  byId('simulator').hidden = kind !== 'simulated';
  byId('use-sensors').hidden = kind === 'sensors';
  byId('use-simulator').hidden = kind === 'simulated';
  byId('stop').hidden = kind === 'none' || kind === 'file';
}

export function showHeadline(label, detail = '', count = '') {
  setText('label', label ?? NO_LABEL);
  setText('detail', detail);
  setText('count', count);
}

/** With no samples, clears the plot. */
export function showSignal(samples, seconds) {
  plotted = [samples, seconds];
  const canvas = byId('signal');
  if (!samples) canvas.width = 0;
  setText('scale', samples ? `±${plotSignal(canvas, samples, seconds)} m/s²` : '');
}

new ResizeObserver(() => showSignal(...plotted)).observe(byId('signal'));

export function showActivities({ recognizer, taught }, remove) {
  useColors('model', recognizer.activities);
  rows.clear();
  for (const name of recognizer.activities) {
    const row = fromTemplate('activity', name);
    row.querySelector('.badge').hidden = !taught.includes(name);
    row.querySelector('button').setAttribute('aria-label', `Remove ${name}`);
    row.querySelector('button').onclick = () => remove(name);
    rows.set(name, row);
  }
  byId('activities').replaceChildren(...rows.values());
  say('name-warnings', recognizer.warnings.join('\n'));
}

/** How likely each activity is now. What is short of 100% is the chance of something else. */
export function showChances({ scores = {}, confidence } = {}) {
  const declared = confidence / Math.max(...Object.values(scores));
  for (const [name, row] of rows) {
    const share = Object.hasOwn(scores, name) ? percent(declared * scores[name]) : '';
    row.querySelector('.share').textContent = share && `${share} likely`;
    row.querySelector('.bar span').style.width = share;
  }
}

/** A copy of a template, with an activity's name and color if it has a place for them. */
export function fromTemplate(id, name) {
  const row = byId(id).content.firstElementChild.cloneNode(true);
  if (name === undefined) return row;
  row.querySelector('.name').textContent = name ?? NO_LABEL;
  row.style.setProperty('--color', colorOf(name));
  return row;
}

/** Says which names a part of the page shows. Each keeps a color of its own while it is in use. */
export function useColors(part, names) {
  namesInUse.set(part, names);
  const inUse = new Set([...namesInUse.values()].flat());
  for (const name of colorNumbers.keys()) if (!inUse.has(name)) colorNumbers.delete(name);
  const taken = new Set(colorNumbers.values());
  let free = 0;
  for (const name of inUse) {
    if (name === null || colorNumbers.has(name)) continue;
    while (taken.has(free)) free++;
    colorNumbers.set(name, free++);
  }
}

export function colorOf(name) {
  if (name === null) return '#98a2b0';
  const number = colorNumbers.get(name);
  const spare = `hsl(${(number * GOLDEN_ANGLE) % 360} 55% ${number % 2 ? 38 : 68}%)`;
  return COLORS.split(' ')[number] ?? spare;
}

export function saveAs(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A screen reader announces every write, even of the same text. */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}
