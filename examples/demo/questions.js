// Asks for the fact that a file leaves open. An error's `option` says which one that is.
import { byId } from './view.js';

/** Each has `choices` or an `example` to type. `otherwise` leads to another way of settling it. */
const QUESTIONS = {
  units: {
    text: 'Which unit is the acceleration in?',
    choices: {
      g: 'g',
      'm/s2': 'm/s²',
      mg: 'mg',
      '-g': "g, with Apple's sign",
      '-m/s2': "m/s², with Apple's sign",
    },
    otherwise: ['Another unit', 'typedUnits'],
  },
  typedUnits: {
    option: 'units',
    text: 'Which units does it have? For raw counts, give the counts in 1 g.',
    example: 'g/16384, or acc=g,gyro=deg/s',
  },
  rateHz: {
    text: 'How many samples a second does it have?',
    example: '50',
    isNumber: true,
    otherwise: ['It has a time column', 'columns'],
  },
  timeUnit: {
    text: 'Which unit is the time in?',
    choices: { s: 'seconds', ms: 'milliseconds', us: 'microseconds', ns: 'nanoseconds' },
    otherwise: ['It only counts rows', 'rateHz'],
  },
  dateOrder: {
    text: 'How are its dates written?',
    choices: { dmy: 'day, month, year', mdy: 'month, day, year', ymd: 'year, month, day' },
  },
  decimalMark: {
    text: 'Which mark comes before the decimals?',
    choices: { '.': 'a point: 1.5', ',': 'a comma: 1,5' },
  },
  columns: {
    text: 'What are its columns, in order? Write - for one to skip.',
    example: 'time, acc_x, acc_y, acc_z, -',
  },
  device: { text: 'Which device should be read?', example: 'its name, or a part of it' },
  timeZone: { text: 'Which time zone are its dates in?', example: 'Europe/Berlin' },
};

export const canAsk = (option) => Object.hasOwn(QUESTIONS, option);

/** Calls `answered(answers)` with the options so far and the new one. */
export function ask(name, answers, answered) {
  const { option = name, text, choices, example, isNumber, otherwise } = QUESTIONS[name];
  const field = document.createElement(choices ? 'select' : 'input');
  if (choices) {
    const options = Object.entries(choices).map(([value, label]) => new Option(label, value));
    field.append(new Option('Choose…', ''), ...options);
  } else Object.assign(field, { placeholder: example, autocapitalize: 'none', spellcheck: false });
  if (isNumber) Object.assign(field, { type: 'number', min: 1, max: 100_000, step: 'any' });
  Object.assign(field, { id: 'answer', required: true, value: answers[option] ?? '' });
  byId('answer').replaceWith(field);
  byId('question-text').textContent = text;
  byId('otherwise').hidden = !otherwise;
  byId('otherwise').textContent = otherwise?.[0];
  byId('otherwise').onclick = () =>
    ask(otherwise[1], { ...answers, [option]: undefined }, answered);
  byId('question').onsubmit = (event) => {
    event.preventDefault();
    answered({ ...answers, [option]: isNumber ? field.valueAsNumber : field.value.trim() }, name);
  };
  byId('question').hidden = false;
  field.focus();
}

export const stopAsking = () => (byId('question').hidden = true);
