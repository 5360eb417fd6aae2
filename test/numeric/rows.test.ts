import { Matrix, MatrixTransposeView } from 'ml-matrix';
import { expect, test } from 'vitest';
import { fitScaler, scaleRows } from '../../src/features/scaling.js';
import { rowAt, selectRows, toMatrix, toRows } from '../../src/numeric/rows.js';

const nested = [
  [1, 2],
  [3, 6],
];

test.each([
  ['nested arrays', nested],
  ['typed rows', nested.map((row) => Float64Array.from(row))],
  ['a Matrix', new Matrix(nested)],
  ['a view of a Matrix', new MatrixTransposeView(new Matrix(nested).transpose())],
  ['flat doubles', { rows: 2, columns: 2, data: Float64Array.from(nested.flat()) }],
])('%s are taken as rows', (_, input) => {
  expect(toRows(input)).toEqual({ rows: 2, columns: 2, data: Float32Array.of(1, 2, 3, 6) });
  expect([...rowAt(input, 1)]).toEqual([3, 6]);
  expect(toMatrix(input)).toEqual(new Matrix(nested));
  expect([...scaleRows(input, fitScaler(input, 'standard')).data]).toEqual([-1, -1, 1, 1]);
});

test('one row is taken without converting the others', () => {
  const matrix = Object.assign(new Matrix(nested), { to2DArray: () => expect.unreachable() });
  expect([...rowAt(matrix, 1)]).toEqual([3, 6]);
  expect([...rowAt([null, [3, 6]], 1)]).toEqual([3, 6]);
  expect(() => rowAt([[1], [null]], 1)).toThrow(/Row 1: expected a number in column 0/);
});

test('rows are selected in any order, with runs and repeats', () => {
  const rows = toRows([[0], [1], [2], [3]]);
  for (const indices of [[], [2], [1, 2, 3, 0, 1, 1, 3, 2]]) {
    expect([...selectRows(rows, indices).data]).toEqual(indices);
  }
});

test('a matrix with no rows keeps its width both ways', () => {
  expect(toMatrix(toRows(new Matrix(0, 3)))).toMatchObject({ rows: 0, columns: 3 });
});

test.each([
  [undefined, /Expected rows of numbers.*found undefined/],
  [{ x: [1] }, /Expected rows of numbers.*found an object/],
  [Float32Array.of(1, 2), /found a flat array/],
  [[1, 2], /Row 0: expected a list of numbers, but found 1/],
  [[{ x: 1 }], /Row 0: expected a list of numbers, but found an object/],
  [[[1], [2, 3]], /Row 1: expected 1 values/],
  [[[1, null]], /Row 0: expected a number in column 1, but found null/],
  [[['', 2]], /column 0, but found ""/],
])('%j is refused', (input, message) => {
  expect(() => toRows(input)).toThrow(message);
});
