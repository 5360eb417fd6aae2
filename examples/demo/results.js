// Results: { key, name, made, origin, segments }. Each is shown, kept in this browser and downloaded.
import { clock, countOf, duration, whole } from './format.js';
import { erase, readAll, write } from './storage.js';
import { byId, colorOf, fromTemplate, NO_LABEL, saveAs, say, useColors } from './view.js';

const KEY = 'result:';
const FIRST_ROWS = 6;
const MORE_ROWS = 100;

const kept = new Map();
let shown;
let shownIsLive = false;
let rows = FIRST_ROWS;

export function newResult(name) {
  const made = Date.now();
  return { key: `${KEY}${made}:${name}`, name, made, origin: 0, segments: [] };
}

export function keepResult(result) {
  if (result.segments.length === 0) return;
  kept.set(result.key, result);
  write(result.key, result).catch(({ message }) => {
    say('result-message', `Not kept for next time, so download it. ${message}`, true);
  });
}

/** Shows the last result that was kept. `leaveSource()` is called before another is shown. */
export async function setUpResults(leaveSource) {
  byId('more').onclick = () => {
    rows += MORE_ROWS;
    showSegments();
  };
  byId('save-timeline').onclick = () => saveTable('timeline', timelineRows(shown));
  byId('save-totals').onclick = () => saveTable('totals', totalsOf(shown));
  byId('delete-result').onclick = () => {
    const { key, name } = shown;
    if (!confirm(`Delete the result "${name}"?`)) return;
    leaveSource();
    kept.delete(key);
    erase(key).catch(({ message }) => say('result-message', message, true));
    showResult();
  };
  byId('results').onchange = ({ target: { value } }) => {
    leaveSource();
    showResult(kept.get(value));
  };
  for (const result of await readAll(KEY).catch(() => [])) kept.set(result.key, result);
  showResult([...kept.values()].at(-1));
}

/** With no result, clears what is shown. */
export function showResult(result, { isLive = false } = {}) {
  if (result?.key !== shown?.key) rows = FIRST_ROWS;
  const isAnother = result?.key !== shown?.key || isLive !== shownIsLive;
  [shown, shownIsLive] = [result, isLive];
  const totals = result ? totalsOf(result) : [];
  const labels = totals.map(({ activity }) => activity);
  useColors('result', labels);
  byId('result').hidden = totals.length === 0;
  byId('no-result').hidden = totals.length > 0;
  byId('delete-result').hidden = isLive;
  // Rebuilding the list would close it under the user's finger.
  if (isAnother || !isLive) showKept();
  byId('totals').replaceChildren(...totals.map(totalRow));
  showRibbon(result?.segments ?? []);
  showSegments();
}

/** Time, repetitions and steps per activity, from the longest to the shortest. */
export function totalsOf({ segments }) {
  const totals = new Map();
  for (const { label, start, end, count, unit } of segments) {
    const total = totals.get(label) ?? { activity: label, seconds: 0, repetitions: 0, steps: 0 };
    total.seconds += end - start;
    if (count) total[unit === 'steps' ? 'steps' : 'repetitions'] += count;
    totals.set(label, total);
  }
  return [...totals.values()].sort((a, b) => b.seconds - a.seconds);
}

function showKept() {
  const all = new Map(kept);
  if (shownIsLive) all.set(shown.key, shown);
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'short', timeStyle: 'short' });
  const options = [...all.values()].map(
    ({ key, name, made }) => new Option(`${name}, ${when.format(made)}`, key),
  );
  const isListed = all.has(shown?.key);
  const prompt = isListed ? [] : [new Option('Earlier results…', '')];
  byId('results').replaceChildren(...prompt, ...options.reverse());
  byId('results').value = isListed ? shown.key : '';
  byId('results').hidden = all.size === 0;
}

function totalRow({ activity, seconds, repetitions, steps }) {
  const row = fromTemplate('total', activity);
  const counts = [repetitions, steps].map((count) => (count ? whole(count) : '–'));
  [duration(seconds), ...counts].forEach((text, i) => (row.cells[i + 1].textContent = text));
  return row;
}

function showRibbon(segments) {
  const total = segments.reduce((sum, { start, end }) => sum + end - start, 0);
  const ribbon = new DocumentFragment();
  const stripe = (seconds, color) => {
    const { style } = ribbon.appendChild(document.createElement('span'));
    style.flexGrow = seconds;
    style.setProperty('--color', color);
  };
  segments.forEach(({ start, end, label }, index) => {
    const gap = Math.abs(start - (segments[index - 1]?.end ?? start));
    if (gap > 0.1) stripe(Math.min(gap, total / 10), 'transparent');
    stripe(end - start, colorOf(label));
  });
  byId('ribbon').replaceChildren(ribbon);
}

function showSegments() {
  const { segments = [], origin } = shown ?? {};
  const listed = shownIsLive ? segments.slice(-rows).reverse() : segments.slice(0, rows);
  byId('segments').replaceChildren(
    ...listed.map((segment) => {
      const { start, end, label } = segment;
      const row = fromTemplate('segment', label);
      row.querySelector('.span').textContent = `${clock(start - origin)} – ${clock(end - origin)}`;
      row.querySelector('.about').textContent = countOf(segment);
      return row;
    }),
  );
  const left = segments.length - listed.length;
  byId('more').hidden = left === 0;
  byId('more').textContent =
    left > MORE_ROWS ? `Show ${MORE_ROWS} of ${whole(left)} more` : `Show ${left} more`;
}

function timelineRows({ segments }) {
  return segments.map(({ start, end, label, confidence, count, unit, cadence }) => {
    return { start, end, activity: label, confidence, count, unit, cadence };
  });
}

function saveTable(kind, records) {
  const cells = records.map((it) => Object.values({ ...it, activity: it.activity ?? NO_LABEL }));
  const lines = [Object.keys(records[0]), ...cells].map((row) => `${row.map(toCell).join()}\r\n`);
  const stem = shown.name.replace(/\.\w+$/, '').slice(0, 60);
  // Without the byte-order mark, Excel misreads names that are not ASCII.
  saveAs(`${stem} ${kind}.csv`, new Blob(['\ufeff', ...lines], { type: 'text/csv' }));
}

function toCell(value) {
  if (typeof value === 'number') return Number(value.toFixed(3));
  // An apostrophe keeps a spreadsheet from running a name as a formula.
  const text = (value ?? '').replace(/^\s*[=+\-@]/, "'$&");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
