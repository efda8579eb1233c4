import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { Board } from '../../src/Board';
import { Orientation } from '../../src/Orientation';
import { Ship } from '../../src/Ship';
import { c, pairs } from './helpers';

let board: Board;
const north = () => new Ship(Orientation.NORTH, '#', 'N');
const shoot = (x: number, ...rows: number[]) => rows.map((y) => board.hit(c(x, y)));

beforeEach(() => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  board = new Board(10);
});
afterEach(() => {
  vi.restoreAllMocks();
});

test.each([[5, 5], [20, 20], [4, 5], [21, 5]])('size %i is %i', (asked, size) => {
  expect(new Board(asked).getSize()).toBe(size);
});

test.each([
  [-2, -1, true], [7, 6, true], [-3, 2, false], [8, 2, false], [2, -2, false], [2, 7, false],
])('adding at (%i, %i) is %s', (x, y, fits) => {
  expect(board.addShip(north(), c(x, y))).toBe(fits);
});

test('neighbourhood', () => {
  expect(board.getNeighborhood(north(), c(0, 0))).toHaveLength(12);
  expect(pairs(board.getNeighborhood(north(), c(-2, -1)))).toEqual(new Set([[0, 3], [1, 0], [1, 1], [1, 2], [1, 3]]));
});

test('show', () => {
  board = new Board(5);
  board.addShip(north(), c(0, 0));
  shoot(2, 1);
  expect(board.show(true).split('\n')).toEqual(['     ', '  •  ', '  #  ', '  #  ', '     ']);
  expect(board.show(false).split('\n')).toEqual(['?????', '??•??', '?????', '?????', '?????']);
  shoot(2, 2, 3);
  expect(board.show(false).split('\n')).toEqual(['?   ?', '? # ?', '? # ?', '? # ?', '?   ?']);
});

describe('with a ship', () => {
  let ship: Ship;
  beforeEach(() => {
    ship = north();
    board.addShip(ship, c(0, 0));
  });

  test('touching', () => {
    expect([c(1, 0), c(1, 3), c(2, 0)].map((p) => board.addShip(north(), p))).toEqual([false, false, true]);
  });

  test('getShip', () => {
    expect([1, 2, 3].every((y) => board.getShip(c(2, y)) === ship)).toBe(true);
    expect(board.getShip(c(1, 1))).toBe(null);
  });

  test('seen', () => {
    const seen = () => [c(7, 4), c(-1, 0), c(2, 1), c(1, 0)].map((cell) => board.isSeen(cell));
    expect(seen()).not.toContain(true);
    shoot(7, 4);
    shoot(-1, 0);
    shoot(2, 1);
    expect(seen()).toEqual([true, false, true, false]);
    shoot(2, 2, 3);
    expect(board.isSeen(c(1, 0))).toBe(true);
  });

  test('answers', () => {
    expect([...shoot(7, 4), ...shoot(2, 1, 1, 2, 3)].join()).toBe('WATER,HIT,HIT,HIT,DESTROYED');
  });

  test('counts', () => {
    board.addShip(north(), c(4, 0));
    shoot(2, 1, 2, 3);
    expect(board.areAllCraftsDestroyed()).toBe(false);
    expect(String(board)).toBe('Board 10; crafts: 2; destroyed: 1');
    shoot(2, 1);
    expect(board.areAllCraftsDestroyed()).toBe(false);
    shoot(6, 1, 2, 3);
    expect(board.areAllCraftsDestroyed()).toBe(true);
  });
});
