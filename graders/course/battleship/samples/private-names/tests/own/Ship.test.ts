import { beforeEach, expect, test } from 'vitest';
import { Orientation } from '../../src/Orientation';
import { Ship } from '../../src/Ship';
import { c, pairs, xy } from './helpers';

let loose: Ship;
let ship: Ship;

beforeEach(() => {
  loose = new Ship(Orientation.NORTH, '#', 'Loose');
  ship = new Ship(Orientation.NORTH, '#', 'Placed');
  ship.setPosition(c(0, 0));
});

test('no position', () => {
  expect(loose.getPosition()).toBeNull();
});

test('position is private', () => {
  const p = c(4, 1);
  loose.setPosition(p);
  p.set(0, 9);
  loose.getPosition()!.set(0, 9);
  expect(xy(loose.getPosition())).toEqual([4, 1]);
});

test.each([[3, 2, 13], [4, 4, 24]])('index of (%i, %i) is %i', (x, y, index) => {
  expect(ship.getShapeIndex(c(x, y))).toBe(index);
});

test('cells', () => {
  expect(pairs(ship.getAbsolutePositions())).toEqual(new Set([[2, 1], [2, 2], [2, 3]]));
  expect(pairs(ship.getAbsolutePositions(c(4, 1)))).toEqual(new Set([[6, 2], [6, 3], [6, 4]]));
});

test.each([[1, 1], [7, 0]])('(%i, %i) misses', (x, y) => {
  expect(ship.hit(c(x, y))).toBeFalsy();
});

test('repeat', () => {
  expect([ship.hit(c(2, 2)), ship.hit(c(2, 2))]).toEqual([true, false]);
  expect(`${ship}`.split('\n')).toContain('|  •  |');
});

test('sinking', () => {
  const states = [1, 2, 3].map((y) => {
    ship.hit(c(2, y));
    return ship.isShotDown();
  });
  expect(states).toEqual([false, false, true]);
});

test('isHit', () => {
  ship.hit(c(2, 1));
  expect([c(2, 1), c(2, 2), c(1, 1)].map((cell) => ship.isHit(cell))).toEqual([true, false, false]);
});
