// The demo's models: { key, recognizer, taught }. One is saved for each placement, whose name is
// its key, and one for each model file that was loaded.
import { HarError, loadRecognizer } from 'zeroshot-har';
import { loadActivitySpace } from 'zeroshot-har/english';
import { loadPretrained } from 'zeroshot-har/pretrained';
import { erase, keys, read, write } from './storage.js';

const FILE_KEY = 'file:';
const otherTabs = new BroadcastChannel('zeroshot-har-demo');

export const keyOfFile = (name) => FILE_KEY + name;
/** The name of the file that a model came from, if it did. */
export const fileOf = (key) => (key.startsWith(FILE_KEY) ? key.slice(FILE_KEY.length) : undefined);
export const loadedKeys = () => keys(FILE_KEY).catch(() => []);
export const lastKey = async () => (await read('placement').catch(() => undefined)) ?? 'body';
export const rememberKey = (key) => write('placement', key).catch(() => {});

export async function freshModel(placement) {
  const recognizer = await loadPretrained(placement, ['walking', 'jogging', 'resting']);
  return { key: placement, recognizer, taught: [] };
}

/** The saved model, or else a fresh one. A failed download is an error, and loses nothing. */
export async function openModel(key, warn) {
  const unreadable = (error) => warn(`Your saved activities could not be read. ${error.message}`);
  const saved = await read(key).catch(unreadable);
  try {
    if (saved) return { ...(await modelFromBytes(key, saved.bytes)), taught: saved.taught };
  } catch (error) {
    if (!(error instanceof HarError)) throw error;
    unreadable(error);
  }
  return freshModel(fileOf(key) ? 'body' : key);
}

export async function modelFromBytes(key, bytes) {
  let recognizer = loadRecognizer(bytes);
  // A model from another space still recognizes and can be taught, but takes no new names here.
  const [base, text] = recognizer.spaceId?.split('+') ?? [];
  if (base?.startsWith('lexicon@') && (!text || text.startsWith('english-'))) {
    const space = await loadActivitySpace(text ? {} : { text: false });
    if (space.id === recognizer.spaceId) recognizer = loadRecognizer(bytes, { space });
  }
  const taught = recognizer.activities.filter((name) => !recognizer.meaningOf(name));
  return { key, recognizer, taught };
}

export async function saveModel({ key, recognizer, taught }) {
  await write(key, { bytes: recognizer.save(), taught });
  otherTabs.postMessage(key);
}

export const forgetModel = erase;

/** Calls `changed(key)` when another tab saves, lest this one later write over its work. */
export function watchOtherTabs(changed) {
  otherTabs.onmessage = ({ data }) => changed(data);
}

/** The activity that `name` respells or means the same as. Two of a kind would halve each other. */
export function findSame({ recognizer }, name) {
  const named = recognizer.withActivity(name);
  const isRespelled = named.activities.length === recognizer.activities.length;
  if (isRespelled) return recognizer.activities[named.activities.indexOf(name)];
  // Synonyms may differ in their text vectors, but not in the attributes that a sensor feels.
  const felt = (activity) => {
    const { vectors, attributeColumns } = named.meaningOf(activity) ?? {};
    return vectors?.data.subarray(0, attributeColumns || vectors.columns).join();
  };
  return felt(name) && recognizer.activities.find((it) => felt(it) === felt(name));
}

/** Whether a name could be added, and no activity has its meaning yet. */
export function lacks(model, name) {
  try {
    return findSame(model, name) === undefined;
  } catch (error) {
    if (error instanceof HarError) return false;
    throw error;
  }
}

export function withLesson(model, typed, recording) {
  // Phone keyboards like to capitalize, which must not make a second activity.
  const isTyped = (it) => it.toLowerCase() === typed.toLowerCase();
  const name = model.recognizer.activities.find(isTyped) ?? typed;
  const recognizer = model.recognizer.withExamples(name, recording);
  // The library takes "walk_fast" for "walk fast", if that is listed.
  const listed = recognizer.activities.includes(name) ? name : findSame(model, name);
  return { ...model, recognizer, taught: [...new Set([...model.taught, listed])] };
}

export function withoutName(model, name) {
  if (model.recognizer.activities.length === 1) {
    throw new Error('Add another activity before you remove the last one.');
  }
  const taught = model.taught.filter((it) => it !== name);
  return { ...model, recognizer: model.recognizer.withoutActivity(name), taught };
}
