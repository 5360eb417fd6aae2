// The choice of simulated activity, and what is offered when it cannot be recognized as it is.
import { fileOf, lacks } from './model.js';
import { SIMULATED } from './simulated-motion.js';
import { byId } from './view.js';

/** Answers come once a second, and the first few after a change are of the motion before it. */
const MOST_MISSES = 8;

let misses = 0;

export function simulated() {
  const [{ value, parentNode }] = byId('simulated-activity').selectedOptions;
  return { activity: value, placement: parentNode.dataset.placement };
}

/** Nothing says where a loaded model was worn, so it is offered both placements. */
export function listSimulated(key, placementNames) {
  const groups = (fileOf(key) ? Object.keys(SIMULATED) : [key]).map((placement) => {
    const group = document.createElement('optgroup');
    group.label = placementNames[placement];
    group.dataset.placement = placement;
    group.append(...SIMULATED[placement].map((it) => new Option(it)));
    return group;
  });
  byId('simulated-activity').replaceChildren(...groups);
}

/** Offers to add the simulated activity, if the model lacks it. */
export function offerSimulated(model) {
  const { activity } = simulated();
  misses = 0;
  offer(lacks(model, activity) && `"${activity}" is not among the activities.`, 'Add it');
}

/** Returns the function that is told each answer, and offers teaching after too many misses. */
export function setUpOffers({ model }, addNames) {
  byId('simulated-activity').onchange = () => offerSimulated(model());
  byId('accept-offer').onclick = () => {
    const { activity } = simulated();
    if (lacks(model(), activity)) return addNames([activity]);
    if (byId('ignore').checked) byId('ignore').click();
    byId('taught-name').value = activity;
    byId('timed').click();
    byId('teach').scrollIntoView({ block: 'nearest' });
  };
  return (label) => {
    const { activity } = simulated();
    const isRight = label === activity || model().taught.includes(label);
    misses = Math.max(0, misses + (isRight ? -1 : 1));
    if (misses !== MOST_MISSES || lacks(model(), activity)) return;
    offer(`The name alone is not enough to tell "${activity}" here.`, 'Teach it');
  };
}

function offer(text, action) {
  byId('offer').hidden = !text;
  byId('offer-text').textContent = text || '';
  byId('accept-offer').textContent = action;
}
