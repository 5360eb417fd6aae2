import { describe, expect, test } from 'vitest';
import { paperAttributes } from '../../src/papers/matsuki/tables.js';
import {
  buildAttributeSpace,
  checkAttributes,
  parseAttributeSpace,
} from '../../src/spaces/index.js';

const table = {
  stay: { still: true },
  walk: { moving: 1, effort: 0.25 },
  'stair up': { Moving: 1, effort: 0.5 },
};
const space = buildAttributeSpace(table);
const contents = ({ id, attributes, activities, embed }) => ({
  id,
  attributes,
  rows: activities.map((name) => [name, ...embed(name).vectors.data]),
});

describe('an attribute space', () => {
  test('gives 0 for an attribute that is left out, and matches names in any style', () => {
    expect(space.embed('Stair_Up')).toEqual({
      vectors: { rows: 1, columns: 3, data: Float32Array.of(0, 1, 0.5) },
      terms: ['stair up'],
      attributeColumns: 3,
    });
  });

  test('takes rows as lists', () => {
    const rows = { stay: [1, 0, 0], walk: [0, 1, 0.25], 'stair up': [false, true, 0.5] };
    const listed = buildAttributeSpace(rows, { attributes: ['still', 'moving', 'effort'] });
    expect(contents(listed)).toEqual(contents(space));
  });

  test('is closed, and says what it holds', () => {
    expect(() => space.embed('wlak')).toThrow('has no activity "wlak". Did you mean "walk"?');
    expect(() => space.embed('constructor')).toThrow('It lists "stay", "walk", "stair up".');
  });

  test('keeps its id with more rows, but not with other columns or another scale', () => {
    const id = (more) => buildAttributeSpace({ ...table, ...more }).id;
    expect(id({ jog: { moving: 1, effort: 1 } })).toBe(space.id);
    expect(id({ jog: { impact: 1 } })).not.toBe(space.id);
    expect(id({ jog: { effort: 5 } })).not.toBe(space.id);
    expect(buildAttributeSpace(table, { attributes: ['moving', 'still', 'effort'] }).id).not.toBe(
      space.id,
    );
  });

  test.each([
    [{}, {}, 'at least one activity'],
    ['a,b', {}, 'use parseAttributeSpace'],
    [{ walk: [1] }, {}, 'need the names of their columns'],
    [{ walk: [1] }, { attributes: ['a', 'b'] }, 'expected 2 values'],
    [{ walk: { c: 1 } }, { attributes: ['a'] }, '"c" is none of "a"'],
    [{ walk: { a: '1' } }, {}, '"a" must be a finite number, true or false, but is "1"'],
    [{ walk: { a: NaN } }, {}, 'but is NaN'],
    [{ walk: { a: 1 }, WALK: { a: 0 } }, {}, 'twice, as "walk" and "WALK"'],
  ])('refuses %j with %j', (input, options, message) => {
    expect(() => buildAttributeSpace(input, options)).toThrow(message);
  });
});

describe('a CSV table', () => {
  test.each(
    Object.entries({
      plain: 'activity,still,moving,effort\nstay,1,0,0\nwalk,0,1,0.25\nstair up,0,1,.5\n',
      'semicolons and decimal commas':
        '\uFEFFsep=;\r\nActivity;still;moving;effort;\r\nstay;1;0;0;\r\n;;;;\r\nwalk;0;1;0,25;\r\n"stair up";0;1;0,5;',
      'a title and an empty corner':
        'My attributes\n\n\tstill\tmoving\teffort\nstay\t1\t0\t0\nwalk\t0\t1\t0.25\nstair up\t0\t1\t0.5',
      'words and percentages':
        'class,still,moving,effort\nstay,Yes,NO,0%\nwalk,FALSE,TRUE,25 %\nstair up,-,y,50%',
      'marks and blanks': 'name,still,moving,effort\nstay,x,,\nwalk,,X,0.25\nstair up,,✓,0.5',
      'row numbers and notes':
        ',Act,still,moving,effort,Notes\n1,stay,1,0,0,\n2,walk,0,1,0.25,"flat, indoors"\n3,stair up,0,1,0.5,',
      totals:
        'activity,still,moving,effort\nstay,1,0,0\nwalk,0,1,0.25\nstair up,0,1,.5\nTotal,1,2,0.75',
      'names last': 'still,moving,effort,Label\n1,0,0,stay\n0,1,0.25,walk\n0,1,0.5,stair up',
      'activities along the top':
        'Attribute,stay,walk,stair up\nstill,1,0,0\nmoving,0,1,1\neffort,0,0.25,0.5',
    }),
  )('with %s gives the same space', (_, text) => {
    expect(contents(parseAttributeSpace(new TextEncoder().encode(text)))).toEqual(contents(space));
  });

  test('keeps an attribute whose name could head row numbers', () => {
    const { attributes } = parseAttributeSpace('No,activity,id,row\n1,sit,7,0\n2,rowing,9,1');
    expect(attributes).toEqual(['row']);
  });

  test('may name activities "__proto__" and "10"', () => {
    const odd = parseAttributeSpace('activity,a\n__proto__,1\n10,0.5\n2,0');
    expect(contents(odd).rows).toEqual([
      ['__proto__', 1],
      ['10', 0.5],
      ['2', 0],
    ]);
  });

  test.each([
    [
      'activity,a,b\nsit,0,1\nwalk,1,high',
      't.csv, line 3: expected a number for "b" of "walk" but found "high"',
    ],
    ['activity,a,b\nsit,0,1\nwalk,1,', 't.csv, line 3: expected a number for "b" of "walk"'],
    ['activity,a,b\nsit,0,1\n,1,1', 't.csv, line 3: an activity has no name'],
    ['activity,a,b\nsit,0,1\nwalk,1,0,5\nrun,1,1', 't.csv, line 3: column 4 has a value'],
    ['activity,a,b\nsit,2,5\nwalk,4,', 't.csv, line 3: expected a number for "b" of "walk"'],
    ['attribute,sit,walk\na,0,1\nb,?,0', 't.csv, line 3: expected a number for "b" of "sit"'],
    ['a,b\n0,1\n1,0', 't.csv, line 1: no column holds the activities'],
    ['sit,0,1\nwalk,1,0', 't.csv, line 1: expected a header'],
    ['activity,a\nsit,0\nwalk,1\nSit,1', 'twice, as "sit" (line 2) and "Sit" (line 4)'],
    ['activity,a,A\nsit,0,1', 'twice, as "a" and "A"'],
    ['activity,a,b\n', 'at least one activity'],
  ])('%j is refused', (text, message) => {
    expect(() => parseAttributeSpace(text, { source: 't.csv' })).toThrow(message);
  });
});

describe('the report', () => {
  test('finds the three OPPORTUNITY classes that share no attribute with the others', () => {
    const opportunity = paperAttributes('opportunity');
    const report = checkAttributes(opportunity, { seen: opportunity.activities.slice(0, 8) });
    expect(report.absent.map(({ attribute }) => attribute).join()).toBe(
      'Clean,Drink,Toggle,Table,Cup,Switch',
    );
    expect(report.absent[0]).toEqual({ attribute: 'Clean', activities: ['Clean Table'] });
    expect(report.identical).toEqual([]);
    expect(report.indistinguishable).toEqual([['Clean Table', 'Drink from Cup', 'Toggle Switch']]);
  });

  test('finds attributes that the seen activities all share, and rows that are the same', () => {
    const wider = buildAttributeSpace({ ...table, stroll: table.walk });
    expect(checkAttributes(wider, { seen: ['WALK', 'stairUp'] })).toEqual({
      absent: [{ attribute: 'still', activities: ['stay'] }],
      constant: ['moving'],
      identical: [['walk', 'stroll']],
      indistinguishable: [['walk', 'stroll']],
    });
  });
});

test.each([
  ['hasc', 6, 21],
  ['pamap2', 18, 42],
  ['opportunity', 11, 12],
])('the paper’s %s table has %i classes and %i attributes', (dataset, classes, attributes) => {
  expect(paperAttributes(dataset).activities).toHaveLength(classes);
  expect(paperAttributes(dataset).attributes).toHaveLength(attributes);
});
