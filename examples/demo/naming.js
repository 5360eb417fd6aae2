// Adds activities by name. Each name of a list stands or falls alone.
import { findSame } from './model.js';
import { byId, say } from './view.js';
import { download, isCancel } from './waiting.js';

const quote = (names) => names.map((name) => `"${name}"`).join(', ');

/** Returns `add(names)`, which resolves to the names that were not taken. */
export function setUpNaming({ model, whileChosen, change }) {
  async function add(names) {
    const [signal, added, refused, notes] = [whileChosen(), [], new Map(), []];
    function tell() {
      const done = added.length > 0 ? [`Added ${quote(added)}.`] : [];
      say('name-message', [...done, ...notes].join('\n'));
      say('name-errors', [...refused.values()].join('\n'), true);
    }
    function refuse(name, error) {
      refused.set(name, `"${name}" was not added. ${isCancel(error) ? '' : inPageTerms(error)}`);
    }
    const addOne = (name) =>
      change(async (it) => {
        signal.throwIfAborted();
        // Another tab may have replaced the model meanwhile.
        await it.recognizer.prepare([name]);
        const same = findSame(it, name);
        if (same === undefined) {
          added.push(name);
          return { ...it, recognizer: it.recognizer.withActivity(name) };
        }
        notes.push(`"${name}" is already there${same === name ? '' : `, as "${same}"`}.`);
        return it;
      }).catch((error) => refuse(name, error));

    // Names of the lexicon do not wait for the download that another needs.
    const unusual = names.filter((name) => isUnknown(model(), name));
    for (const name of names) if (!unusual.includes(name)) await addOne(name);
    tell();
    try {
      const prepare = () => model().recognizer.prepare(unusual);
      await download('name-message', 'the word vectors (7 MB)', prepare, signal);
      for (const name of unusual) await addOne(name);
    } catch (error) {
      for (const name of unusual) refuse(name, error);
    }
    tell();
    return [...refused.keys()];
  }

  byId('name-form').onsubmit = async (event) => {
    event.preventDefault();
    const input = byId('name');
    const typed = input.value;
    const names = typed.split(/[,;]/).map((name) => name.trim());
    const refused = await add([...new Set(names)].filter(Boolean));
    if (input.value === typed) input.value = refused.join(', ');
  };
  return add;
}

function isUnknown({ recognizer }, name) {
  try {
    recognizer.withActivity(name);
    return false;
  } catch (error) {
    return error.code === 'unknown-name';
  }
}

function inPageTerms({ code, message }) {
  if (code === 'unsupported') return 'This model takes no new names here. Teach it instead.';
  return message
    .replace(/No word vector for (".*?") in activity ".*?"\./, 'The word $1 is unknown.')
    .replace(/describe (it|the activity) by attributes/, 'teach it');
}
