// Where the tests of a ship on no board put it, and where they shoot.
import type { Ship } from "../../../src/Ship.js";
import { at, cellList, lookalikes, plus, square, without, type Cell } from "./cells.js";
import { NORTH, placed } from "./plans.js";

export const HERE: Cell = [3, 8];
export const POSITIONS = cellList("(0,0) (3,8) (-3,-4) (19,-2)");

const fromHere = (cell: Cell): Cell => plus(cell, HERE);

/** The board cells under the square of a ship at `HERE`. */
export const SQUARE = square(0, 4).map(fromHere);

/** Cells near and far that the square does not cover, many with the index of one that it does. */
export const OUTSIDE = without(
  [...square(-5, 9), ...lookalikes([2, 2], 25), ...cellList("(12,0) (-8,4)")].map(fromHere),
  SQUARE,
);

export function damagedShip(): Ship {
  const { ship, cells } = placed(NORTH, HERE);
  ship.hit(at(cells[0]));
  return ship;
}
