import { checkChoice } from '../../base/checks.js';
import { allPairs } from '../../metrics/class-folds.js';
import type { PaperDataset } from './attributes.js';

const HASC_ACTIVITIES = ['stay', 'walk', 'jog', 'skip', 'stair up', 'stair down'];

const PAMAP2_FOLDS = [
  ['watching TV', 'house cleaning', 'standing', 'ascending stairs'],
  ['walking', 'rope jumping', 'sitting', 'descending stairs'],
  ['playing soccer', 'lying', 'vacuum cleaning', 'computer work'],
  ['cycling', 'running', 'Nordic walking'],
  ['ironing', 'car driving', 'folding laundry'],
];

const OPPORTUNITY_FOLDS = [
  ['Close Drawer', 'Clean Table', 'Toggle Switch'],
  ['Open Fridge', 'Open Door', 'Close Drawer'],
  ['Drink from Cup', 'Open Drawer', 'Close Dishwasher'],
  ['Close Drawer', 'Close Door', 'Open Door'],
  ['Close Fridge', 'Open Dishwasher', 'Close Door'],
];

/**
 * The unseen activities of each fold in Matsuki et al., Tables 2 to 4.
 *
 * @example
 * paperFolds('pamap2')[3]; // ['cycling', 'running', 'Nordic walking']
 */
export function paperFolds(dataset: PaperDataset): string[][] {
  checkChoice('The dataset', dataset, ['hasc', 'pamap2', 'opportunity']);
  // Table 4 prints fold 14 twice; its 15 distinct folds are all the pairs, in this order.
  if (dataset === 'hasc') return allPairs(HASC_ACTIVITIES);
  return (dataset === 'pamap2' ? PAMAP2_FOLDS : OPPORTUNITY_FOLDS).map((fold) => [...fold]);
}
