import { describe, expect, it } from "vitest";
import { Coordinate } from "../../src/Coordinate.js";
import { Orientation } from "../../src/Orientation.js";
import { Ship } from "../../src/Ship.js";

/** A NORTH ship placed at (0, 0), so that it fills (2, 1), (2, 2) and (2, 3). */
function placedShip(): Ship {
  const ship = new Ship(Orientation.NORTH, "#", "Kontiki");
  ship.setPosition(new Coordinate(0, 0));
  return ship;
}

/** The cells of a set as sorted text, such as ["(0, 1)", "(2, 3)"], ready for toEqual. */
function textsOf(cells: Set<Coordinate>): string[] {
  return Array.from(cells, String).sort();
}

describe("Ship", () => {
  // TODO: Make a new ship and do not place it. Check that getPosition() is null.
  it.todo("has no position at first");

  // TODO: Keep the coordinate (4, 1) in a variable, and pass it to setPosition.
  // Set that variable's x to 9, and check that getPosition() is still (4, 1).
  // Then set x to 9 on what getPosition() returns, and check that a new call still gives (4, 1).
  it.todo("shares its position with nobody");

  // TODO: Check that getShapeIndex gives 13 for (3, 2) and 24 for (4, 4).
  it.todo("numbers the cells of its square row after row");

  // TODO: Use placedShip(). Check that getAbsolutePositions() is exactly (2, 1), (2, 2) and (2, 3).
  // Check that with the argument (4, 1) it is exactly (6, 2), (6, 3) and (6, 4).
  it.todo("fills three cells of a column when it faces NORTH");

  // TODO: Use placedShip(). Check that hit is false for (1, 1), an empty cell of the square,
  // and false for (7, 0), which is outside the square.
  it.todo("is not hit by a miss");

  // TODO: Use placedShip(). Check that hit is true for (2, 2) the first time, and false the second time.
  // Check that toString() then contains the row "|  •  |".
  it.todo("is hit only once on each cell");

  // TODO: Use placedShip(). Hit (2, 1), (2, 2) and (2, 3) in turn, and check isShotDown() after each:
  // it is false, false and then true.
  it.todo("sinks when its last cell is hit");

  // TODO: Use placedShip() and hit (2, 1). Check that isHit is true for (2, 1),
  // false for the intact cell (2, 2), and false for the empty cell (1, 1).
  it.todo("knows which cells are hit");
});
