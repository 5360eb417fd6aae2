import * as v from 'valibot';
import { countSchema, finiteSchema, floatsSchema, parseState } from '../../base/part.js';
import { scalerSchema } from '../../features/scaling.js';
import { rowsSchema } from '../../numeric/rows-schema.js';
import type { Rows } from '../../numeric/rows.js';
import type { Model } from '../projection.js';
import { BUILT_IN, limitsFor, type Calibration } from './calibration.js';
import { CONSTANTS } from './constants.js';
import { CUES } from './cues.js';
import { createPrototypeModel, PROTOTYPES_KIND, type PrototypeState } from './model.js';

export const FIRST_PROTOTYPES_KIND = 'zeroshot-har/prototypes@1';

/** For the pretrained models of version 1. The weights keep their choice between two kinds. */
const FIRST_PRETRAINED: Calibration = {
  weights: {
    trained: {},
    named: { excess: -0.75, distance: -0.2, bias: -0.9 },
    shown: { excess: -0.75, discriminant: -0.9, scarcity: 0.5, bias: -0.9 },
  },
  limits: { trained: 0, named: -2.3, shown: -1.85 },
};

/** Rebuilds a fitted prototype model from a model file. */
export function loadPrototypes(state: unknown): Model {
  const rows = rowsSchema();
  const number = v.pipe(v.number(), v.minValue(-1e6), v.maxValue(1e6));
  const positive = v.pipe(number, v.minValue(0));
  const weights = v.record(v.picklist(CUES), number);
  const schema = v.object({
    standardization: v.object({
      scaler: scalerSchema(),
      basis: v.optional(rows),
      poseColumns: v.array(countSchema()),
    }),
    population: v.object({
      activities: v.pipe(
        v.array(
          v.object({
            name: v.string(),
            mean: floatsSchema(),
            scatter: v.optional(rows),
            offsets: v.optional(rows),
          }),
        ),
        v.nonEmpty(),
      ),
      within: rows,
      between: rows,
      residuals: rows,
      details: v.optional(countSchema()),
      transfer: v.optional(v.object({ ridge: positive, sameMeaning: positive })),
      regression: v.optional(
        v.object({
          meanings: rows,
          emphases: rows,
          sites: v.array(countSchema()),
          isDense: v.optional(v.boolean()),
          coefficients: rows,
        }),
      ),
    }),
    calibration: v.object({
      weights: v.object({ trained: weights, named: weights, shown: weights }),
      limits: v.object({ trained: number, named: number, shown: number }),
    }),
    shifts: v.array(v.object({ name: v.string(), site: countSchema(), shift: floatsSchema() })),
  });
  const checked = v.pipe(
    schema,
    v.check((parsed) => fitsTogether(parsed), 'its matrices differ in size'),
  );
  return createPrototypeModel(parseState(PROTOTYPES_KIND, checked, state));
}

/** Migrates a model of version 1, which holds the same statistics but another calibration. */
export function loadFirstPrototypes(state: unknown): Model {
  const activities = v.array(v.looseObject({ scatter: v.optional(v.unknown()) }));
  const schema = v.looseObject({
    reduction: v.looseObject({}),
    population: v.looseObject({ activities }),
    calibration: v.object({ gateLead: finiteSchema() }),
  });
  const { reduction, calibration, ...rest } = parseState(FIRST_PROTOTYPES_KIND, schema, state);
  const isTrained = rest.population.activities.some(({ scatter }) => scatter);
  return loadPrototypes({
    ...rest,
    standardization: { ...reduction, poseColumns: [] },
    calibration: isTrained ? firstTrained(calibration.gateLead) : FIRST_PRETRAINED,
  });
}

/**
 * Version 1 kept no windows to fit weights on, nor the number of people. It gave a window to a name
 * that led the nearest known activity by `gateLead`, so a name's weights keep that boundary.
 */
function firstTrained(gateLead: number): Calibration {
  const excess = -2;
  const bias = excess * CONSTANTS.sharpness * gateLead - 0.8;
  return { weights: { ...BUILT_IN, named: { excess, distance: -1, bias } }, limits: limitsFor(3) };
}

function fitsTogether({ standardization, population, shifts }: PrototypeState): boolean {
  const { scaler, basis, poseColumns } = standardization;
  const { activities, within, between, residuals, regression } = population;
  const size = basis?.rows ?? scaler.offsets.length;
  const isSquare = (matrix: Rows): boolean => matrix.rows === size && matrix.columns === size;
  const vectors = [...activities.map(({ mean }) => mean), ...shifts.map(({ shift }) => shift)];
  const width = scaler.offsets.length + poseColumns.length;
  return (
    (!basis || basis.columns === scaler.offsets.length) &&
    poseColumns.every((column, i) => column < (poseColumns[i + 1] ?? width)) &&
    [within, between, ...activities.flatMap(({ scatter }) => scatter ?? [])].every(isSquare) &&
    (population.details ?? 0) < size &&
    vectors.every(({ length }) => length === size) &&
    [residuals, ...activities.flatMap(({ offsets }) => offsets ?? [])].every(
      ({ rows, columns }) => rows > 0 && columns === size,
    ) &&
    (!regression ||
      (regression.coefficients.columns === size &&
        regression.coefficients.rows > 0 &&
        regression.sites.length === regression.meanings.rows &&
        regression.coefficients.rows === regression.emphases.rows * regression.meanings.rows &&
        regression.emphases.columns <= regression.meanings.columns))
  );
}
