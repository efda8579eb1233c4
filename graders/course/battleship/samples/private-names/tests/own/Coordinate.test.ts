import { expect, test } from 'vitest';
import { c, pairs, xy } from './helpers';

test('copy', () => {
  const a = c(3, 8);
  const b = a.copy();
  expect([xy(b), b.equals(a)]).toEqual([[3, 8], true]);
  b.set(0, 9);
  expect([xy(a), xy(b)]).toEqual([[3, 8], [9, 8]]);
});

test('neighbours', () => {
  expect(pairs(c(0, 0).adjacentCoordinates())).toEqual(
    new Set([[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]]),
  );
});
