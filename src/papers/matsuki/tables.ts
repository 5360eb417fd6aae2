import { checkChoice } from '../../base/checks.js';
import { createAttributeSpace, type AttributeSpace } from '../../spaces/attribute-space.js';
import { allPairs } from '../../metrics/class-folds.js';

/** The datasets whose attribute tables Matsuki et al. print. */
export type PaperDataset = 'hasc' | 'pamap2' | 'opportunity';

/** Each row is one digit per attribute, then the activity. */
const TABLES: Record<PaperDataset, { attributes: string; rows: string[] }> = {
  // Table A1.
  hasc: {
    attributes: `Motion, Static, Cyclic Motion, Intense Motion, Translation Motion, Body Up,
      Body Down, Body in Place, Arms Motion, Arms Static, Arms Bent, Arms Straight,
      Arm Bent Straight Transform, Legs Motion, Legs Static, Legs Bent, Legs Straight,
      Legs Bent Straight Transform, Legs Alternate Move Forward,
      Legs Move Up and/or Down, Stairs`,
    rows: [
      '010000010101001010000 Stay',
      '101010001001110101100 Walk',
      '101110001010110101100 Jog',
      '101111101010110101110 Skip',
      '101001001010110101111 Stair up',
      '101000101010110101111 Stair down',
    ],
  },
  // Table A2, after Wang et al.; two misprinted attribute names are corrected.
  pamap2: {
    attributes: `Motion, Static, Cyclic Motion, Intense Motion, Translation Motion, Free Motion,
      Body Vertical, Body Incline, Body Horizontal, Body Forward, Body Backward,
      Body Up, Body Down, Body in Place, Torso Transform, Arms Motion, Arms Static,
      Arms Bent, Arms Straight, Arms Bent Straight Transform, Hands Hold Something,
      Legs Motion, Legs Static, Legs Bent, Legs Straight, Legs Bent Straight Transform,
      Legs Alternate Move Forward, Legs Move Up and/or Down, Seat, Bike, Poles,
      Television, Computer, Car, Stairs, Vacuum, Iron, Clothes, Soccer, Rope, Indoor,
      Outdoor`,
    rows: [
      '010000001000010111110111110000000000000011 lying',
      '010000100000010111110011000010000000000011 sitting',
      '010000100000010111110010100000000000000011 standing',
      '101010100100000100010100011000000000000011 walking',
      '101110100100000101000100011000000000000001 running',
      '101010010100000011101100010011000000000001 cycling',
      '101010100100000100011100011000100000000001 Nordic walking',
      '010000110000010111110111110010010000000010 watching TV',
      '010000110000010111111111000010001000000010 computer work',
      '010000100100000101001111000010000100000001 car driving',
      '101000110101000101111100011100000010000011 ascending stairs',
      '101000110100100101111100011100000010000011 descending stairs',
      '100001110110001101111101110000000001000010 vacuum cleaning',
      '100001110000011101111101100010000000110010 ironing',
      '100001110000011101111111110010000000010010 folding laundry',
      '100001110111111101111101110110000001010010 house cleaning',
      '100101110101101101110101111000000000001001 playing soccer',
      '100100100001110101111101110100000000000101 rope jumping',
    ],
  },
  // Table A3, after Wang et al.
  opportunity: {
    attributes: `Open, Close, Clean, Drink, Toggle, Door, Fridge, Dishwasher, Drawer, Table, Cup,
      Switch`,
    rows: [
      '100001000000 Open Door',
      '010001000000 Close Door',
      '100000100000 Open Fridge',
      '010000100000 Close Fridge',
      '100000010000 Open Dishwasher',
      '010000010000 Close Dishwasher',
      '100000001000 Open Drawer',
      '010000001000 Close Drawer',
      '001000000100 Clean Table',
      '000100000010 Drink from Cup',
      '000010000001 Toggle Switch',
    ],
  },
};

/**
 * One of the attribute tables of Matsuki et al., "Characterizing Word Embeddings for Zero-Shot
 * Sensor-Based Human Activity Recognition". They credit the PAMAP2 and OPPORTUNITY tables to Wang
 * et al.
 *
 * @example
 * paperAttributes('hasc').embed('stair up');
 */
export function paperAttributes(dataset: PaperDataset): AttributeSpace {
  checkChoice('dataset', dataset, Object.keys(TABLES));
  const attributes = TABLES[dataset].attributes.split(/,\s+/);
  const rows = TABLES[dataset].rows.map((row) => ({
    name: row.slice(attributes.length + 1),
    values: [...row.slice(0, attributes.length)].map(Number),
  }));
  return createAttributeSpace(attributes, rows, `The paper's ${dataset} table`);
}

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
