// Joins the controls to the model and to its source: the sensors, the simulator or a file.
import { openDeviceMotion } from 'zeroshot-har/browser';
import { setUpFiles, showFiles } from './files.js';
import { showLive } from './live.js';
import * as models from './model.js';
import { setUpNaming } from './naming.js';
import { setUpResults } from './results.js';
import { openSimulatedMotion } from './simulated-motion.js';
import { listSimulated, offerSimulated, setUpOffers, simulated } from './simulator-controls.js';
import { setUpTeaching } from './teaching.js';
import * as view from './view.js';
import { byId, say } from './view.js';
import { download, isCancel } from './waiting.js';
import { keepAwake } from './wake-lock.js';

const PLACEMENTS = { body: 'Pocket, waist or chest', wrist: 'Wrist or hand' };
const MOST_MODEL_MEGABYTES = 200;

let model, display;
/** These abort when the source stops, when another model is adopted, and when one is asked for. */
let [running, chosen, choosing] = [0, 1, 2].map(() => new AbortController());
let changes = Promise.resolve();

const warn = (message) => say('model-message', message, true);
const clearNaming = () => ['name-message', 'name-errors'].forEach((id) => say(id));
const complain = (error) => isCancel(error) || warn(error.message);

function renewed(controller) {
  controller.abort();
  return new AbortController();
}

function stop() {
  running = renewed(running);
  display = undefined;
  say('source-message');
  view.showSource('none', 'No source');
  view.showHeadline('Ready', 'Use the sensors of a phone, simulate them, or open a recording.');
  view.showSignal();
  view.showChances();
}

function giveUp(error) {
  stop();
  say('source-message', error.problem ?? error.message, true);
}

async function goLive(kind, name, open, onAnswer) {
  stop();
  const { signal } = running;
  try {
    const source = await open(signal);
    if (signal.aborted) return;
    view.showSource(kind, name);
    byId('stop').focus({ preventScroll: true });
    keepAwake(signal);
    display = showLive(source, name, model, signal, onAnswer);
    await display.finished;
  } catch (error) {
    if (!signal.aborted) giveUp(error);
  }
}

async function listModels() {
  const keys = new Set([...Object.keys(PLACEMENTS), ...(await models.loadedKeys()), model.key]);
  const options = [...keys].map((key) => new Option(models.fileOf(key) ?? PLACEMENTS[key], key));
  byId('placement').replaceChildren(...options);
  byId('placement').value = model.key;
}

function adopt(next) {
  const isAnother = next.key !== model?.key;
  model = next;
  if (isAnother) {
    chosen = renewed(chosen);
    clearNaming();
    byId('placement').value = model.key;
    byId('reset').textContent = models.fileOf(model.key) ? 'Remove this model' : 'Start afresh';
    listModels();
    listSimulated(model.key, PLACEMENTS);
  }
  view.showActivities(model, remove);
  offerSimulated(model);
  try {
    display?.use(model);
  } catch (error) {
    giveUp(error);
  }
}

/** Changes take turns, so that none undoes another. Downloads come before their turn. */
function enqueue(work) {
  const done = changes.then(work);
  changes = done.catch(() => {});
  return done;
}

function change(edit) {
  return enqueue(async () => {
    const next = await edit(model);
    if (next === model) return;
    say('model-message');
    await models.saveModel(next).catch(({ message }) => {
      warn(`Not saved for next time, so download the model. ${message}`);
    });
    adopt(next);
  });
}

function remove(name) {
  change((it) => models.withoutName(it, name)).then(() => {
    clearNaming();
    byId('activities').focus();
  }, complain);
}

/** Until the model has come, the page goes on naming and using the present one. */
function fetchModel(load) {
  choosing = renewed(choosing);
  say('model-message');
  byId('placement').value = model.key;
  return download('model-message', 'the model', load, choosing.signal);
}

async function choose(key) {
  const next = await fetchModel(() => models.openModel(key, warn));
  await enqueue(async () => {
    await models.rememberKey(next.key);
    if (next.key !== model.key) adopt(next);
  });
}

async function loadModelFile(file) {
  if (file.size > 1e6 * MOST_MODEL_MEGABYTES) throw new Error(`${file.name} is no saved model.`);
  const [key, bytes] = [models.keyOfFile(file.name), await file.arrayBuffer()];
  const next = await fetchModel(() => models.modelFromBytes(key, bytes)).catch((error) => {
    throw isCancel(error) ? error : new Error(`${file.name} was not loaded. ${error.message}`);
  });
  const isTaken = (await models.loadedKeys()).includes(key);
  if (isTaken && !confirm(`Replace the ${file.name} that you loaded, and what you added?`)) return;
  await models.rememberKey(key);
  await change(() => next);
}

async function reset() {
  const { key } = model;
  if (!confirm('Forget what you named or taught in this model?')) return;
  chosen = renewed(chosen);
  if (models.fileOf(key)) {
    await choose('body');
    await models.forgetModel(key);
    return listModels();
  }
  const fresh = await fetchModel(() => models.freshModel(key));
  await change(() => fresh);
}

function openFiles(files, isModel = /\.har$/i.test(files[0].name)) {
  if (isModel) return loadModelFile(files[0]).catch(complain);
  stop();
  view.showSource('file', files.map(({ name }) => name).join(', '));
  display = showFiles(files, model, running.signal);
}

function setUpControls() {
  const page = {
    model: () => model,
    whileChosen: () => chosen.signal,
    live: () => display,
    change,
  };
  const judgeAnswer = setUpOffers(page, setUpNaming(page));
  setUpTeaching(page);
  setUpFiles(openFiles);
  byId('use-sensors').onclick = () =>
    goLive('sensors', 'Live sensors', (signal) => openDeviceMotion({ signal }));
  byId('use-simulator').onclick = () =>
    goLive('simulated', 'Simulated motion', () => openSimulatedMotion(simulated), judgeAnswer);
  byId('stop').onclick = () => {
    stop();
    byId('use-sensors').focus();
  };
  byId('placement').onchange = ({ target }) => choose(target.value).catch(complain);
  byId('reset').onclick = () => reset().catch(complain);
  byId('save-model').onclick = () => {
    const name = models.fileOf(model.key) ?? `my-${model.key}.har`;
    view.saveAs(name, new Blob([model.recognizer.save()], { type: 'application/octet-stream' }));
  };
  byId('load-model').onclick = () => byId('model-file').click();
  models.watchOtherTabs((key) =>
    enqueue(async () => {
      if (key === model.key) adopt(await models.openModel(key, warn));
      else await listModels();
    }).catch(complain),
  );
}

async function start() {
  const key = await models.lastKey();
  adopt(await download('main', 'the model', () => models.openModel(key, warn)));
  await setUpResults(stop);
  setUpControls();
  stop();
  byId('main').inert = false;
}

// Not awaited at the top level: the chunks that load meanwhile import from this one.
start().catch((error) => {
  view.showHeadline(
    'Not loaded',
    isCancel(error) ? 'Reload the page to try again.' : error.message,
  );
});
